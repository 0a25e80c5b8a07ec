// Small functions of numbers that several layers use.

export function logit(probability: number): number {
  return Math.log(probability / (1 - probability));
}

export function sigmoid(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}

export function clamp(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(high, value));
}

export function sumOf<Item>(items: Iterable<Item>, amountOf: (item: Item) => number | boolean): number {
  let sum = 0;
  for (const item of items) sum += Number(amountOf(item));
  return sum;
}

/** The item with the highest score: the first, among equals. */
export function bestOf<Item>(items: Iterable<Item>, scoreOf: (item: Item) => number): Item | undefined {
  let best: Item | undefined;
  let highest = -Infinity;
  for (const item of items) {
    const score = scoreOf(item);
    if (best === undefined || score > highest) [best, highest] = [item, score];
  }
  return best;
}

/** The value that `share` of the others lie below. */
export function quantile(values: ArrayLike<number>, share: number): number {
  return new Float64Array(values).sort()[Math.floor(share * (values.length - 1))];
}

/** At most `most` of the items, evenly spread and in their order. */
export function spreadSample<Item>(items: ArrayLike<Item>, most: number): Item[] {
  const length = Math.min(items.length, Math.floor(most));
  return Array.from({ length }, (_, at) => items[Math.floor((at * items.length) / length)]);
}
