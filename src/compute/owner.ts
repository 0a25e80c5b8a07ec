// Ties resources to a device, a workspace or a program, so that disposing of one frees all that was made from it.

export class Owner {
  readonly #releases = new Set<() => void>();
  readonly #parent?: Owner;
  #disposed = false;

  constructor(parent?: Owner) {
    this.#parent = parent;
    parent?.own(this.dispose);
  }

  own(release: () => void): void {
    this.check();
    this.#releases.add(release);
  }

  check(): void {
    if (this.#disposed) throw new Error('This device, workspace or program has been disposed of');
  }

  dispose = (): void => {
    this.#disposed = true;
    for (const release of [...this.#releases].reverse()) release();
    this.#releases.clear();
    if (this.#parent) this.#parent.#releases.delete(this.dispose);
  };
}
