// A kernel: one pass over memory, in a form that both the CPU's and the GPU's code are generated from.
import type { Around, Block, Operator, ProductShape, Reducer } from '../trace/graph';
import { contiguous, lengthOf, moveView, type Move, type View } from '../trace/view';

/** An element of a block. Each pick adds `index` times `stride` to the view's address, which is how a gather reads. */
export interface Access {
  kind: 'access';
  block: Block;
  view: View;
  picks: { index: Expression; stride: number }[];
}

/** One float for each position. `core` is what the kernel's reduction or product gave at that position. */
export type Expression =
  | Access
  | { kind: 'number'; value: number }
  | { kind: 'apply'; operator: Operator; args: Expression[] }
  | { kind: 'core' };

export interface Reduction {
  kind: 'reduce';
  reducer: Reducer;
  shape: Around;
  operands: Expression[];
}

export interface Product {
  kind: 'product';
  shape: ProductShape;
  operands: Expression[];
}

export interface Kernel {
  size: number;
  core?: Reduction | Product;
  /** At each position, every value is computed before any is written. A kernel with a core has one write. */
  writes: { target: Access; value: Expression }[];
  /** It overwrites parameters, so it runs after everything that reads them. */
  isUpdate?: boolean;
}

export function wholeOf(block: Block): Access {
  return { kind: 'access', block, view: contiguous(block.size), picks: [] };
}

/** Every distinct part of the expressions, the indices of picks included. */
export function partsOf(expressions: Expression[]): Expression[] {
  const parts = new Set(expressions);
  for (const part of parts) {
    if (part.kind === 'apply') part.args.forEach((arg) => parts.add(arg));
    if (part.kind === 'access') part.picks.forEach((pick) => parts.add(pick.index));
  }
  return [...parts];
}

export function accessesOf(expressions: Expression[]): Access[] {
  return partsOf(expressions).filter((part) => part.kind === 'access');
}

export function readsOf(kernel: Kernel): Access[] {
  return accessesOf([...(kernel.core?.operands ?? []), ...kernel.writes.map((write) => write.value)]);
}

export function targetsOf(kernel: Kernel): Access[] {
  return kernel.writes.map((write) => write.target);
}

/** How many different floats an access can reach. */
export function footprint({ view, picks, block }: Access): number {
  if (picks.length > 0) return Math.min(block.size, lengthOf(view.axes));
  return lengthOf(view.axes.filter((axis) => axis.stride !== 0));
}

/** Replaces every access, those within picks first. Nothing if `replace` gives nothing for one of them. */
export function replaceAccesses(
  expression: Expression,
  replace: (access: Access) => Expression | undefined,
): Expression | undefined {
  const replaced = new Map<Expression, Expression>();
  let failed = false;
  const visit = (part: Expression): Expression => {
    let result = replaced.get(part);
    if (result) return result;
    if (part.kind === 'access') {
      result = replace({ ...part, picks: part.picks.map((pick) => ({ ...pick, index: visit(pick.index) })) });
      failed ||= !result;
    }
    if (part.kind === 'apply') result = { ...part, args: part.args.map(visit) };
    replaced.set(part, result ?? part);
    return result ?? part;
  };
  const result = visit(expression);
  return failed ? undefined : result;
}

export function moveExpression(expression: Expression, move: Move): Expression | undefined {
  return replaceAccesses(expression, (access) => {
    const view = moveView(access.view, move);
    return view && { ...access, view };
  });
}
