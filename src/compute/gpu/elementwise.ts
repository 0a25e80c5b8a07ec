// Element-wise kernels and reductions in WGSL.
import type { Kernel, Reduction } from '../plan/kernel';
import { REDUCER_START } from '../trace/graph';
import { float, operation, Scope, WORKGROUP_SIZE, type Bind, type Part } from './expression';

// Each thread of a reduction takes about this many elements before the threads' totals are combined.
const ELEMENTS_PER_THREAD = 4;
// Where the reduced axis is not the innermost, this many neighbouring results keep each read to whole cache lines.
const NEIGHBOURS = 16;

/** One thread for each position. */
export function elementwisePart(bind: Bind, kernel: Kernel): Part {
  const body = `
    let position = group * ${WORKGROUP_SIZE}u + thread;
    if (position < ${kernel.size}u) {
      ${writesAt(bind, kernel)}
    }`;
  return { body, groups: Math.ceil(kernel.size / WORKGROUP_SIZE), sharedFloats: 0 };
}

/** A team of threads for each result. Their totals meet in a fixed tree, so the result repeats exactly. */
export function reductionPart(bind: Bind, kernel: Kernel, { shape, reducer, operands }: Reduction): Part {
  const [, length, inner] = shape;
  const largestTeam = WORKGROUP_SIZE / (inner === 1 ? 1 : NEIGHBOURS);
  const team = Math.min(2 ** Math.ceil(Math.log2(Math.ceil(length / ELEMENTS_PER_THREAD))), largestTeam);
  const teams = WORKGROUP_SIZE / team;
  // Neighbouring threads read neighbouring floats: those of one team along a row, or else those of different teams.
  const [memberStep, teamStep] = inner === 1 ? [1, team] : [teams, 1];
  const scope = new Scope(bind, shape, ['outer', 'along', 'inner']);
  const value = scope.value(operands[0]);

  const body = `
    let member = thread / ${memberStep}u % ${team}u;
    let position = group * ${teams}u + thread / ${teamStep}u % ${teams}u;
    var total = ${float(REDUCER_START[reducer])};
    if (position < ${kernel.size}u) {
      let outer = position / ${inner}u;
      let inner = position % ${inner}u;
      for (var along = member; along < ${length}u; along += ${team}u) {
        ${scope.statements}
        total = ${operation(reducer, ['total', value])};
      }
    }
    for (var gap = ${Math.floor(team / 2)}u; gap > 0u; gap /= 2u) {
      if (member >= gap && member < 2u * gap) { board[thread] = total; }
      workgroupBarrier();
      if (member < gap) { total = ${operation(reducer, ['total', `board[thread + gap * ${memberStep}u]`])}; }
    }
    if (member == 0u && position < ${kernel.size}u) {
      let vcore = total;
      ${writesAt(bind, kernel)}
    }`;
  return { body, groups: Math.ceil(kernel.size / teams), sharedFloats: WORKGROUP_SIZE };
}

function writesAt(bind: Bind, { size, writes }: Kernel): string {
  const scope = new Scope(bind, [size], ['position']);
  const assignments = writes.map(({ target, value }) => `${scope.element(target)} = ${scope.value(value)};`);
  return [scope.statements, ...assignments].join('\n');
}
