// The project's one source of randomness. The same seed always gives the same sequence.

/** Returns the next number in [0, 1). */
export type Random = () => number;

/** A Weyl sequence passed through MurmurHash3's finaliser, so that neighbouring seeds are unrelated. */
export function createRandom(seed: number): Random {
  let state = mixBits(seed);
  return () => {
    state = (state + 0x9e3779b9) | 0;
    return mixBits(state) / 2 ** 32;
  };
}

/** Scrambles a 32-bit integer into an unsigned one. */
export function mixBits(bits: number): number {
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (bits ^ (bits >>> 16)) >>> 0;
}

export function randomBelow(random: Random, limit: number): number {
  return Math.floor(random() * limit);
}

export function pick<T>(random: Random, items: ArrayLike<T>): T {
  return items[randomBelow(random, items.length)];
}

export function randomNormal(random: Random): number {
  return Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
}

/** Up to `count` different indices below `length`, in random order. */
export function sampleIndices(random: Random, length: number, count: number = length): Uint32Array {
  const indices = new Uint32Array(length).map((_, index) => index);
  const taken = Math.min(count, length);
  for (let position = 0; position < taken; position++) {
    const other = position + randomBelow(random, length - position);
    const held = indices[position];
    indices[position] = indices[other];
    indices[other] = held;
  }
  return indices.slice(0, taken);
}
