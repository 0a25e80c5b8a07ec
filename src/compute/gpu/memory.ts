// The GPU buffers of one layout, and copies to and from them.
import type { Owner } from '../owner';
import { WORD_BYTES, type Span } from './capture';
import type { FaultWatch } from './faults';
import type { Layout } from './layout';

export interface Gpu {
  device: GPUDevice;
  faults: FaultWatch;
}

/** Blocks that are not in the layout are looked up in `parent`. */
export class Memory {
  readonly pages: GPUBuffer[];
  readonly #gpu: Gpu;
  readonly #owner: Owner;
  readonly #places: Layout['places'];
  readonly #firstPage: number;
  readonly #parent?: Memory;

  constructor(gpu: Gpu, owner: Owner, { pageSizes, places }: Layout, parent?: Memory) {
    this.#gpu = gpu;
    this.#owner = owner;
    this.#places = places;
    this.#parent = parent;
    this.pages = [...(parent?.pages ?? [])];
    this.#firstPage = this.pages.length;
    const { maxStorageBufferBindingSize, maxStorageBuffersPerShaderStage } = gpu.device.limits;
    const isTooLarge = pageSizes.some((size) => size * WORD_BYTES > maxStorageBufferBindingSize);
    if (isTooLarge || this.#firstPage + pageSizes.length > maxStorageBuffersPerShaderStage) {
      throw gpu.faults.fail('out-of-memory', "the tensors pass WebGPU's limits");
    }
    for (const size of pageSizes)
      this.pages.push(this.allocate(size * WORD_BYTES, GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC));
    for (const block of places.keys()) {
      if (block.bytes) this.write({ block, offset: 0, size: block.size }, block.bytes);
    }
  }

  /** A buffer that can be written to, and that is destroyed with the owner. */
  allocate(size: number, usage: number): GPUBuffer {
    const { device, faults } = this.#gpu;
    const buffer = faults.watch(() => device.createBuffer({ size, usage: usage | GPUBufferUsage.COPY_DST }));
    this.#owner.own(() => buffer.destroy());
    return buffer;
  }

  locate = (span: Span): { page: number; offset: number } => {
    this.#owner.check();
    const place = this.#places.get(span.block);
    return place
      ? { page: this.#firstPage + place.page, offset: place.offset + span.offset }
      : this.#parent!.locate(span);
  };

  write(span: Span, data: ArrayBuffer | ArrayBufferView): void {
    const { device, faults } = this.#gpu;
    const { page, offset } = this.locate(span);
    faults.watch(() => device.queue.writeBuffer(this.pages[page], offset * WORD_BYTES, data as ArrayBuffer));
  }

  /** What the spans hold once all the work queued so far has ended. */
  async read(spans: Span[]): Promise<ArrayBuffer[]> {
    const { device, faults } = this.#gpu;
    const sources = spans.map(this.locate);
    faults.check();
    let total = 0;
    const ends = spans.map(({ size }) => (total += size * WORD_BYTES));
    const startOf = (index: number): number => ends[index - 1] ?? 0;
    const staging = faults.watch(() =>
      device.createBuffer({ size: total, usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST }),
    );
    try {
      const mapping = faults.watch(() => {
        const encoder = device.createCommandEncoder();
        sources.forEach(({ page, offset }, index) => {
          encoder.copyBufferToBuffer(
            this.pages[page],
            offset * WORD_BYTES,
            staging,
            startOf(index),
            ends[index] - startOf(index),
          );
        });
        device.queue.submit([encoder.finish()]);
        return staging.mapAsync(GPUMapMode.READ);
      });
      await faults.settle(mapping, 'lost');
      const bytes = staging.getMappedRange();
      return ends.map((end, index) => bytes.slice(startOf(index), end));
    } finally {
      staging.destroy();
    }
  }
}
