// Element-wise kernels and reductions in WGSL.
import type { Kernel, Reduction } from '../plan/kernel';
import { REDUCER_START } from '../trace/graph';
import { float, operation, repeat, Scope, WORKGROUP_SIZE, type Bind, type Part } from './expression';

// Along a row it takes a team to read whole cache lines. Across rows, 16 neighbouring results do that.
const ROW_TEAMS = { elementsEach: 4, largest: 64 };
const STRIDED_TEAMS = { elementsEach: 16, largest: WORKGROUP_SIZE / 16 };

/** One thread for each position. */
export function elementwisePart(bind: Bind, kernel: Kernel): Part {
  const body = `
    let position = group * ${WORKGROUP_SIZE}u + thread;
    if (position < ${kernel.size}u) {
      ${writesAt(bind, kernel)}
    }`;
  return { body, groups: Math.ceil(kernel.size / WORKGROUP_SIZE), sharedFloats: 0 };
}

/** A team of threads for each result. Its first member combines their totals in order, so the result repeats. */
export function reductionPart(bind: Bind, kernel: Kernel, { shape, reducer, operands }: Reduction): Part {
  const [, length, inner] = shape;
  const team = teamSize(length, inner);
  const teams = WORKGROUP_SIZE / team;
  // Neighbouring threads read neighbouring floats: those of one team along a row, or else those of different teams.
  const [memberStep, teamStep] = inner === 1 ? [1, team] : [teams, 1];
  const start = float(REDUCER_START[reducer]);
  const combine = (value: string): string => `core = ${operation(reducer, ['core', value])};`;
  const scope = new Scope(bind, shape, ['outer', 'along', 'inner']);
  const value = scope.value(operands[0]);
  // Reads past the end are clamped and discarded, not skipped, so that all of a thread's can be in flight at once.
  const takeElement = `
    let along = min(member + turn * ${team}u, ${length - 1}u);
    ${scope.statements}
    ${combine(`select(${start}, ${value}, along == member + turn * ${team}u)`)}`;

  const body = `
    let member = thread / ${memberStep}u % ${team}u;
    let position = group * ${teams}u + thread / ${teamStep}u % ${teams}u;
    let outer = min(position, ${kernel.size - 1}u) / ${inner}u;
    let inner = position % ${inner}u;
    var core = ${start};
    ${repeat('turn', Math.ceil(length / team), takeElement)}
    ${team > 1 ? 'board[thread] = core; workgroupBarrier();' : ''}
    if (member == 0u && position < ${kernel.size}u) {
      ${team > 1 ? repeat('other', team - 1, combine(`board[thread + (other + 1u) * ${memberStep}u]`)) : ''}
      ${writesAt(bind, kernel)}
    }`;
  return { body, groups: Math.ceil(kernel.size / teams), sharedFloats: team > 1 ? WORKGROUP_SIZE : 0 };
}

function teamSize(length: number, inner: number): number {
  const { elementsEach, largest } = inner === 1 ? ROW_TEAMS : STRIDED_TEAMS;
  return Math.min(2 ** Math.ceil(Math.log2(Math.ceil(length / elementsEach))), largest);
}

function writesAt(bind: Bind, { size, writes }: Kernel): string {
  const scope = new Scope(bind, [size], ['position']);
  const assignments = writes.map(({ target, value }) => `${scope.element(target)} = ${scope.value(value)};`);
  return [scope.statements, ...assignments].join('\n');
}
