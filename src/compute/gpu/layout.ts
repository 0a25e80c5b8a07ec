// Packs blocks into a few large pages, giving the same space to blocks that are never alive together.

/** A run of 32-bit words in the GPU's memory. */
export interface Block {
  size: number;
  /** What it holds from the start, if it is a table. */
  bytes?: ArrayBuffer;
}

/** WebGPU's default limit on a binding, in words. Only a single larger block makes a larger page. */
export const PAGE_SIZE = 2 ** 25;
// 256 bytes: whole cache lines, and whole memory transactions on a GPU.
const ALIGNMENT = 64;

/** A block is alive from stage `first` to stage `last`, both included. */
export interface Lifetime {
  block: Block;
  first: number;
  last: number;
}

export interface Layout {
  pageSizes: number[];
  places: Map<Block, { page: number; offset: number }>;
}

export function forever(block: Block): Lifetime {
  return { block, first: -Infinity, last: Infinity };
}

/** Largest first, each into the lowest gap that is free for its whole life. */
export function layOut(lifetimes: Lifetime[]): Layout {
  const pages: (Lifetime & { start: number; end: number })[][] = [];
  const places: Layout['places'] = new Map();
  for (const lifetime of lifetimes.toSorted((a, b) => b.block.size - a.block.size)) {
    const size = Math.max(Math.ceil(lifetime.block.size / ALIGNMENT), 1) * ALIGNMENT;
    for (let page = 0; !places.has(lifetime.block); page++) {
      const tenants = (pages[page] ??= []);
      const rivals = tenants.filter(({ first, last }) => first <= lifetime.last && lifetime.first <= last);
      let start = 0;
      for (const rival of rivals.sort((a, b) => a.start - b.start)) {
        if (rival.start < start + size) start = Math.max(start, rival.end);
      }
      if (start > 0 && start + size > PAGE_SIZE) continue;
      tenants.push({ ...lifetime, start, end: start + size });
      places.set(lifetime.block, { page, offset: start });
    }
  }
  return { pageSizes: pages.map((tenants) => Math.max(...tenants.map(({ end }) => end))), places };
}
