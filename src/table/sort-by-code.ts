// A counting sort, which gathers the items that share a code.

export interface Sorted {
  /** In order of their codes, and then as they came. */
  sorted: Uint32Array;
  /** Those with code `c` are `sorted[starts[c]]` up to `sorted[starts[c + 1]]`. */
  starts: Uint32Array;
}

/** An item's code is `codes[item]`, which is below `codeCount`. */
export function sortByCode(items: Uint32Array, codes: Uint32Array, codeCount: number): Sorted {
  const starts = new Uint32Array(codeCount + 1);
  for (let at = 0; at < items.length; at++) starts[codes[items[at]] + 1]++;
  for (let code = 1; code <= codeCount; code++) starts[code] += starts[code - 1];
  const next = starts.slice();
  const sorted = new Uint32Array(items.length);
  for (let at = 0; at < items.length; at++) sorted[next[codes[items[at]]]++] = items[at];
  return { sorted, starts };
}
