// A rewrite: a small program, held as plain data, that turns a text into its corrected form. The detector
// makes one from a column's usual style, and the review infers one from the user's corrections.
import { looksLikeFormula } from '../table/safe-csv';
import { rewriteDate, type DateRewrite } from './date';
import { rewriteMarks, rewriteNumber, type MarksRewrite, type NumberRewrite } from './number';
import { fillTemplate, type Template } from './template';

export type Rewrite =
  | DateRewrite
  | NumberRewrite
  | MarksRewrite
  | Template
  | { type: 'trim' }
  | { type: 'case'; to: 'upper' | 'lower' | 'title' }
  /** Adds or drops leading zeros, to come as near to this width as the number allows. */
  | { type: 'pad'; width: number }
  /** Drops one end of the text, where that end has this exact shape. */
  | { type: 'cut'; at: 'start' | 'end'; shape: string }
  | { type: 'replace'; find: string; put: string; at: 'start' | 'end' | 'word' | 'anywhere' };

/** Every letter and digit stands for its class, one for one: `Reno NV` is `Aaaa AA`. */
export function exactShape(text: string): string {
  let shape = '';
  for (let at = 0; at < text.length; at++) shape += classOf(text[at]);
  return shape;
}

/** Unlike `shapeOf`, it leaves letters that have no case as they are. Stored profiles hold these shapes. */
function classOf(character: string): string {
  if (character <= '9') return character >= '0' ? '9' : character;
  if (character < '\x80') {
    if (character >= 'a' && character <= 'z') return 'a';
    return character >= 'A' && character <= 'Z' ? 'A' : character;
  }
  if (character !== character.toLowerCase()) return 'A';
  return character !== character.toUpperCase() ? 'a' : character;
}

/** Nothing where the rewrite does not apply, changes nothing, or would make a formula. */
export function applyRewrite(rewrite: Rewrite, text: string): string | undefined {
  const result = run(rewrite, text);
  return result === undefined || result === text || looksLikeFormula(result) ? undefined : result;
}

function run(rewrite: Rewrite, text: string): string | undefined {
  switch (rewrite.type) {
    case 'number':
      return rewriteNumber(rewrite, text);
    case 'marks':
      return rewriteMarks(rewrite, text);
    case 'date':
      return rewriteDate(rewrite, text);
    case 'template':
      return fillTemplate(rewrite, text);
    case 'trim':
      return text.trim().replace(/\s+/g, ' ');
    case 'case':
      if (rewrite.to === 'upper') return text.toUpperCase();
      if (rewrite.to === 'lower') return text.toLowerCase();
      // A text in mixed case, such as `McDonald`, was written that way on purpose.
      if (text !== text.toUpperCase() && text !== text.toLowerCase()) return undefined;
      return text.toLowerCase().replace(/(?<![\p{L}\p{N}'’])\p{L}/gu, (letter) => letter.toUpperCase());
    case 'pad':
      return /^\d+$/.test(text) ? text.replace(/^0+/, '').padStart(rewrite.width, '0') : undefined;
    case 'cut': {
      const { at, shape } = rewrite;
      if (text.length <= shape.length) return undefined;
      const end = at === 'start' ? text.slice(0, shape.length) : text.slice(-shape.length);
      if (exactShape(end) !== shape) return undefined;
      return at === 'start' ? text.slice(shape.length) : text.slice(0, -shape.length);
    }
    case 'replace':
      return replace(rewrite, text);
  }
}

function replace({ find, put, at }: Extract<Rewrite, { type: 'replace' }>, text: string): string | undefined {
  if (at === 'start') return text.startsWith(find) ? put + text.slice(find.length) : undefined;
  if (at === 'end') return text.endsWith(find) ? text.slice(0, -find.length) + put : undefined;
  if (!text.includes(find)) return undefined;
  if (at === 'anywhere') return text.split(find).join(put);
  return text.replace(/[\p{L}\p{N}]+/gu, (word) => (word === find ? put : word));
}
