// A list of unsigned integers that grows as it is written. Entries that were never set are 0.

export class GrowingList {
  items = new Uint32Array(64);

  set(index: number, value: number): void {
    if (index >= this.items.length) this.resize(Math.max(2 * this.items.length, index + 1));
    this.items[index] = value;
  }

  /** A view of the first `length` entries. */
  first(length: number): Uint32Array {
    if (length > this.items.length) this.resize(length);
    return this.items.subarray(0, length);
  }

  private resize(length: number): void {
    const items = new Uint32Array(length);
    items.set(this.items);
    this.items = items;
  }
}
