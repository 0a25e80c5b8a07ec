// Drops the work that no result needs, and does work that was recorded twice only once.
import type { Block, Node } from '../trace/graph';

export interface MergedGraph {
  /** In the order of recording, so each comes after its arguments. */
  nodes: Node[];
  /** What stands for a root in `nodes`. */
  find(root: Node): Node;
}

export function mergeRepeats(roots: Node[]): MergedGraph {
  const needed = new Set(roots);
  for (const node of needed) node.args.forEach((arg) => needed.add(arg));

  const byWork = new Map<string | Block, Node>();
  const merged = new Map<Node, Node>();
  const find = (node: Node): Node => merged.get(node)!;
  for (const node of [...needed].sort((a, b) => a.order - b.order)) {
    const args = node.args.map(find);
    const work =
      node.kind === 'stored'
        ? (node.block.values?.join() ?? node.block)
        : JSON.stringify({ ...node, order: 0, args: args.map((arg) => arg.order) });
    if (!byWork.has(work)) byWork.set(work, { ...node, args });
    merged.set(node, byWork.get(work)!);
  }
  return { nodes: [...byWork.values()], find };
}
