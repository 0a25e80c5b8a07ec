// The WGSL functions that stand in for a linked kernel's buffers. Stock kernels count on WebGPU to keep a stray index
// inside its own buffer, so these do the same.
import type { Span } from './capture';
import { widthOf } from './parse-shader';

/** Which of the bound pages a span lies in, and at which word. */
export type Locate = (span: Span) => { page: number; offset: number };

const countOf = (type: string, { size }: Span): number => Math.floor(size / widthOf(type));

/** The words of the element `at`, in their page. */
function wordsOf(type: string, span: Span, locate: Locate): string[] {
  const width = widthOf(type);
  const { page, offset } = locate(span);
  return Array.from({ length: width }, (_, word) => `page${page}[${offset + word}u + at * ${width}u]`);
}

/** `bits` gives the element `at`, after `steps`. */
function reading(name: string, type: string, span: Span, bits: string, steps: string = ''): string {
  const last = Math.max(countOf(type, span) - 1, 0);
  return `fn ${name}(wanted: u32) -> ${type} { let at = min(wanted, ${last}u); ${steps} return bitcast<${type}>(${bits}); }`;
}

export function reader(name: string, type: string, span: Span, locate: Locate): string {
  const words = wordsOf(type, span, locate);
  return reading(name, type, span, words.length === 1 ? words[0] : `vec${words.length}(${words.join(', ')})`);
}

export function writer(name: string, type: string, span: Span, locate: Locate): string {
  const stores = wordsOf(type, span, locate).map(
    (word, lane, { length }) => `${word} = bitcast<u32>(${length === 1 ? 'value' : `value[${lane}]`});`,
  );
  return `fn ${name}(at: u32, value: ${type}) { if (at < ${countOf(type, span)}u) { ${stores.join(' ')} } }`;
}

/** Keeps the result of part `index` in a variable. `call` runs that part's thread `at`. */
export function fusedWriter(name: string, type: string, index: number, call: string): string {
  return `
    var<private> held_${index}: ${type};
    fn ${name}(at: u32, value: ${type}) { held_${index} = value; }
    fn element_${index}(at: u32) -> ${type} { ${call} return held_${index}; }`;
}

/** Reads from part `index`, whose elements are of the type `given`. */
export function fusedReader(name: string, type: string, span: Span, index: number, given: string): string {
  const [width, givenWidth] = [widthOf(type), widthOf(given)];
  if (width === givenWidth && span.offset % width === 0)
    return reading(name, type, span, `element_${index}(at + ${span.offset / width}u)`);
  const steps = `
    var bits: vec4u;
    for (var lane = 0u; lane < ${width}u; lane++) {
      let word = ${span.offset}u + at * ${width}u + lane;
      bits[lane] = bitcast<u32>(element_${index}(word / ${givenWidth}u)${givenWidth > 1 ? `[word % ${givenWidth}u]` : ''});
    }`;
  return reading(name, type, span, `bits.${'xyzw'.slice(0, width)}`, steps);
}
