// From a computation to the dispatches that a GPU replays, and the memory that they need. It needs no GPU.
import { util } from '@tensorflow/tfjs';
import type { TensorSpec } from '../device';
import { record, type Operand } from '../record';
import { prepareCalls, runSetup, type Bindings } from '../replay';
import { mapValues, type Computation } from '../workspace';
import { Capture, wholeOf, type Span } from './capture';
import { fuse } from './fuse';
import { forever, layOut, type Block, type Layout, type Lifetime } from './layout';
import { sharedVariables, spansOf, threadsFor, workgroupsFor, type Part } from './link';
import { parseShader, type ParsedShader } from './parse-shader';

// WebGPU's default limit on a workgroup's memory.
const SHARED_BYTES = 16_384;
// Keeps the uniforms within their binding, and any one shader from holding up the compilation.
const MOST_PARTS = 32;
// Every workgroup clears the shared memory of all the parts, which past this size costs more than a dispatch.
const LARGE_PART = 4096;

export type Held = Record<string, TensorSpec & { block: Block }>;

export interface Plan {
  /** Each inner list is one dispatch. No part of it touches what another writes. */
  setup: Part[][];
  steps: Part[][];
  /** All the inputs travel as one block. */
  inputBlock: Block;
  inputs: Record<string, Span>;
  outputs: Record<string, Span & Pick<Operand, 'dtype'>>;
  /** Of every block that is not held already. */
  layout: Layout;
}

export function createPlan(computation: Computation, held: Held): Plan {
  const capture = new Capture();
  const recording = record(computation, held, capture.target);
  const inputBlock = { size: 0 };
  const inputs = mapValues(computation.inputs, ({ shape }) => {
    const span = { block: inputBlock, offset: inputBlock.size, size: util.sizeFromShape(shape) };
    inputBlock.size += span.size;
    return span;
  });
  const bindings: Bindings = new Map();
  for (const [name, source] of recording.sources) {
    bindings.set(source.dataId, capture.adopt(inputs[name] ?? wholeOf(held[name].block), source));
  }
  const shaders = new Map<string, ParsedShader>();
  const partsOf = (work: () => void): Part[] =>
    capture.dispatchesOf(work).map((dispatch) => {
      if (!shaders.has(dispatch.code)) shaders.set(dispatch.code, parseShader(dispatch.code));
      return { ...dispatch, shader: shaders.get(dispatch.code)! };
    });
  const setup = partsOf(() => runSetup(recording, capture.target, bindings));
  const calls = partsOf(() => prepareCalls(recording, capture.target)(bindings));

  const spanOf = ({ dataId }: Operand): Span => capture.spanOf(bindings.get(dataId)!);
  const outputs = mapValues(recording.outputs, (output) => ({ ...spanOf(output), dtype: output.dtype }));
  // Updates run last and write over what they read.
  const replaced = new Map(
    Object.entries(recording.updates).map(([name, update]) => [spanOf(update).block, held[name].block]),
  );
  const kept = new Set([...Object.values(outputs).map(({ block }) => block), ...replaced.keys()]);
  const parts = fuse(calls, kept);
  const updates = parts
    .filter(({ output }) => replaced.has(output.block))
    .map((update) => ({ ...update, output: wholeOf(replaced.get(update.output.block)!) }));
  const stages = [...inStages(parts.filter(({ output }) => !replaced.has(output.block))), updates];
  const [setupSteps, steps] = [inStages(setup), stages].map((list) => list.flatMap(merged));
  const lasting = [
    inputBlock,
    ...[...Object.values(outputs), ...setup.flatMap(spansOf)].map(({ block }) => block),
  ];
  const layout = layOut(lifetimes(steps, lasting, new Set(Object.values(held).map(({ block }) => block))));
  return { setup: setupSteps, steps, inputBlock, inputs, outputs, layout };
}

/** Each runs as soon as what it reads is ready, so there are as many stages as the longest chain has links. */
function inStages(parts: Part[]): Part[][] {
  const stages: Part[][] = [];
  const readyAt = new Map<Block, number>();
  for (const part of parts) {
    const [output, ...inputs] = spansOf(part);
    const stage = Math.max(0, ...inputs.map(({ block }) => readyAt.get(block) ?? 0));
    (stages[stage] ??= []).push(part);
    readyAt.set(output.block, stage + 1);
  }
  return stages;
}

function merged(stage: Part[]): Part[][] {
  const fits = (parts: Part[]): boolean => {
    const bytes = util.sum([...sharedVariables(parts).values()].map((variable) => variable.bytes));
    const isSlowed =
      bytes > 0 && parts.some((part) => part.shader.shared.size === 0 && workgroupsFor(part) > LARGE_PART);
    return (
      parts.length <= MOST_PARTS &&
      new Set(parts.map(threadsFor)).size === 1 &&
      bytes <= SHARED_BYTES &&
      !isSlowed
    );
  };
  const groups: Part[][] = [];
  for (const part of stage) {
    const group = groups.find((members) => fits([...members, part]));
    if (group) group.push(part);
    else groups.push([part]);
  }
  return groups;
}

function lifetimes(steps: Part[][], lasting: Block[], held: Set<Block>): Lifetime[] {
  const lives = new Map(lasting.map((block) => [block, forever(block)]));
  steps.forEach((parts, now) => {
    for (const { block } of parts.flatMap(spansOf)) {
      const life = lives.get(block) ?? (block.bytes ? forever(block) : { block, first: now, last: now });
      lives.set(block, { ...life, last: Math.max(life.last, now) });
    }
  });
  return [...lives.values()].filter(({ block }) => !held.has(block));
}
