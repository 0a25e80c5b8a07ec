// What the CPU and the GPU each supply for a plan to be replayed, and the pages of memory that it runs in.
import type { Layout } from './plan/layout';
import type { Plan, Planning } from './plan/plan';
import type { Block } from './trace/graph';

/** Where a block lies. Offsets and sizes count floats. */
export interface Place<Page> {
  page: Page;
  offset: number;
  size: number;
}

export type Locate<Page> = (block: Block) => Place<Page>;

/** A processor and its memory. Writes, runs and reads take effect in the order in which they are called. */
export interface Machine<Page> {
  planning: Planning;
  allocate(size: number): Page;
  free(page: Page): void;
  write(place: Place<Page>, values: Float32Array): void;
  read(places: Place<Page>[]): Promise<Float32Array[]>;
  /** Gives the function that queues one run, and resolves when there is room for another. */
  compile(plan: Plan, locate: Locate<Page>): Promise<() => Promise<void>>;
  close?(): void;
}

/** The pages of one layout. Blocks that are not in it are looked up in `parent`, which frees it with its own. */
export class Memory<Page> {
  readonly #pages: Page[] = [];
  readonly #children = new Set<Memory<Page>>();
  readonly #machine: Machine<Page>;
  readonly #layout: Layout;
  readonly #parent?: Memory<Page>;

  constructor(machine: Machine<Page>, layout: Layout, parent?: Memory<Page>) {
    this.#machine = machine;
    this.#layout = layout;
    this.#parent = parent;
    if (parent) parent.#children.add(this);
    for (const size of layout.pageSizes) this.#pages.push(machine.allocate(size));
  }

  locate: Locate<Page> = (block) => {
    const place = this.#layout.places.get(block);
    if (!place) return this.#parent!.locate(block);
    if (this.#pages.length === 0) throw new Error('This workspace or program has been disposed of');
    return { page: this.#pages[place.page], offset: place.offset, size: block.size };
  };

  dispose(): void {
    for (const child of this.#children) child.dispose();
    for (const page of this.#pages.splice(0)) this.#machine.free(page);
    if (this.#parent) this.#parent.#children.delete(this);
  }
}
