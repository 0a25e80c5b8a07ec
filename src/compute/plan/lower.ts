// Turns a graph into kernels. Element-wise work stays an expression inside its reader until it is worth storing.
import type { Around, Block, Node } from '../trace/graph';
import { createView, splitView, type Move } from '../trace/view';
import { footprint, moveExpression, partsOf, replaceAccesses, wholeOf } from './kernel';
import type { Access, Expression, Kernel } from './kernel';
import { mergeRepeats } from './merge';

export interface Recording {
  /** All the outputs, end to end. */
  output: Node;
  /** New contents for blocks of state. Those of one list are of one size, and are written by one kernel. */
  updates: { block: Block; value: Node }[][];
}

/** What a processor's generated code can do in one kernel. */
export interface Abilities {
  /** Whether a product can read its left (0) or right (1) operand, of this shape, with no copy. */
  canRead(operand: Expression, shape: number[], side: number): boolean;
  /** Whether a kernel can do this write after its core. */
  canWrite(kernel: Kernel): boolean;
}

// The most that an expression may cost and still be computed again by each reader, where 1 is a pass over memory.
const CHEAP = 1.9;
const OPERATOR_COSTS: Record<string, number> = { exp: 1, log: 2, divide: 0.3, sqrt: 0.3 };
const LEAST_COST = 0.1;

export function lower(recording: Recording, abilities: Abilities): { kernels: Kernel[]; output: Block } {
  const updated = recording.updates.flat();
  const { nodes, find } = mergeRepeats([recording.output, ...updated.map(({ value }) => value)]);
  const readers = new Map(nodes.map((node) => [node, new Set<Node>()]));
  for (const node of nodes) node.args.forEach((arg) => readers.get(arg)!.add(node));
  const writtenByUpdates = new Set(updated.map(({ value }) => find(value)));

  const lowering = new Lowering(abilities);
  for (const node of nodes) {
    const expression = lowering.express(node);
    const users = [...readers.get(node)!];
    if (users.length < 2 || writtenByUpdates.has(node)) continue;
    // A maximum is found again by comparing for equality, and a GPU may round two copies of a formula differently.
    const isCompared = users.some((user) => user.kind === 'reduce' && user.reducer === 'max');
    if (isCompared ? expression.kind === 'apply' : costOf(expression, node.size) > CHEAP)
      lowering.store(node);
  }

  const outputNode = find(recording.output);
  const output = outputNode.kind === 'join' ? lowering.store(outputNode) : lowering.copy(outputNode);
  const changing = new Set(updated.map(({ block }) => block));
  const updates = recording.updates.map((together) =>
    lowering.update(
      together.map(({ block, value }) => ({ block, value: find(value) })),
      changing,
    ),
  );
  return { kernels: [...lowering.kernels, ...updates], output: output.block };
}

export function costOf(expression: Expression, size: number): number {
  const costs = partsOf([expression]).map((part) => {
    if (part.kind === 'access') return Math.max(footprint(part) / size, LEAST_COST);
    return part.kind === 'apply' ? (OPERATOR_COSTS[part.operator] ?? LEAST_COST) : 0;
  });
  return costs.reduce((sum, cost) => sum + cost, 0);
}

class Lowering {
  readonly kernels: Kernel[] = [];
  readonly #expressions = new Map<Node, Expression>();
  readonly #abilities: Abilities;

  constructor(abilities: Abilities) {
    this.#abilities = abilities;
  }

  express(node: Node): Expression {
    const expression = this.#expressions.get(node) ?? this.#build(node);
    // A move is built anew for each reader, so that it sees its source once that has been stored.
    if (node.kind !== 'move') this.#expressions.set(node, expression);
    return expression;
  }

  /** The node laid out in order in memory, by a new kernel unless it already is. */
  store(node: Node): Access {
    const expression = this.express(node);
    return isInOrder(expression) ? expression : this.copy(node);
  }

  copy(node: Node): Access {
    const copy = this.#write(node.size, this.express(node));
    this.#expressions.set(node, copy);
    return copy;
  }

  /** In place, a position may read only its own old values. Any other changing state is read from a copy. */
  update(updates: { block: Block; value: Node }[], changing: Set<Block>): Kernel {
    const { size } = updates[0].block;
    const isSafe = (access: Access): boolean =>
      !changing.has(access.block) ||
      (isInOrder(access) && updates.some(({ block }) => block === access.block));
    const writes = updates.map(({ block, value }) => ({
      target: wholeOf(block),
      value: replaceAccesses(this.express(value), (read) => (isSafe(read) ? read : this.#write(size, read)))!,
    }));
    return { size, writes, isUpdate: true };
  }

  #write(size: number, value: Expression, core?: Kernel['core']): Access {
    const target = wholeOf({ size });
    this.kernels.push({ size, core, writes: [{ target, value }] });
    return target;
  }

  #build(node: Node): Expression {
    const { args, size } = node;
    switch (node.kind) {
      case 'number':
        return { kind: 'number', value: node.value };
      case 'stored':
        return wholeOf(node.block);
      case 'apply':
        return { kind: 'apply', operator: node.operator, args: args.map((arg) => this.express(arg)) };
      case 'move':
        return this.#rearranged(args[0], size, (source) => moveExpression(source, node.move));
      case 'gather': {
        const [outer, , inner] = node.shape;
        const count = args[1].size;
        const spread: Move = {
          shape: [count],
          axes: [{ size: outer }, { from: 0, size: count }, { size: inner }],
        };
        const index = this.#rearranged(args[1], size, (indices) => moveExpression(indices, spread));
        return this.#rearranged(args[0], size, (source) => picked(source, node.shape, count, index));
      }
      case 'join':
        return this.#joined(args, node.outer, { size });
      case 'reduce': {
        const { kind, reducer, shape } = node;
        return this.#write(
          size,
          { kind: 'core' },
          { kind, reducer, shape, operands: [this.express(args[0])] },
        );
      }
      case 'product': {
        const [batch, m, k, n] = node.shape;
        const operands = [this.#operand(args[0], [batch, m, k], 0), this.#operand(args[1], [batch, k, n], 1)];
        return this.#write(size, { kind: 'core' }, { kind: 'product', shape: node.shape, operands });
      }
    }
  }

  /** The source is stored first if strides cannot follow, or if costly work would be repeated by a broadcast. */
  #rearranged(
    source: Node,
    size: number,
    rearrange: (source: Expression) => Expression | undefined,
  ): Expression {
    const expression = this.express(source);
    const isWasteful = size > source.size && costOf(expression, source.size) > CHEAP;
    return (isWasteful ? undefined : rearrange(expression)) ?? rearrange(this.store(source))!;
  }

  #joined(parts: Node[], outer: number, block: Block): Access {
    let offset = 0;
    for (const part of parts) {
      const width = part.size / outer;
      const axes = [
        { size: outer, stride: block.size / outer },
        { size: width, stride: 1 },
      ];
      const target = { ...wholeOf(block), view: createView(axes, offset) };
      this.kernels.push({ size: part.size, writes: [{ target, value: this.express(part) }] });
      offset += width;
    }
    return wholeOf(block);
  }

  /** Storing what lies under the moves comes first, since the gradient's products read that too, transposed. */
  #operand(node: Node, shape: number[], side: number): Expression {
    const chain = [node];
    while (chain[0].kind === 'move' && chain[0].size >= chain[0].args[0].size)
      chain.unshift(chain[0].args[0]);
    for (const link of [chain[0], node]) {
      if (!this.#abilities.canRead(this.express(node), shape, side)) this.store(link);
    }
    return this.express(node);
  }
}

function isInOrder(expression: Expression): expression is Access {
  if (expression.kind !== 'access' || expression.picks.length > 0) return false;
  const { axes } = expression.view;
  return axes.length <= 1 && axes.every((axis) => axis.stride === 1);
}

/** `source` as [outer, length, inner], with `index` choosing along the middle axis, `count` times. */
function picked(source: Expression, shape: Around, count: number, index: Expression): Expression | undefined {
  return replaceAccesses(source, (access) => {
    const groups = splitView(access.view, shape);
    if (!groups || groups[1].length > 1) return undefined;
    const stride = groups[1][0]?.stride ?? 0;
    return {
      ...access,
      view: createView([...groups[0], { size: count, stride: 0 }, ...groups[2]], access.view.offset),
      picks: stride === 0 ? access.picks : [...access.picks, { index, stride }],
    };
  });
}
