// A column's numbers or dates in order of size.
import { memoise } from '../../memoise';
import type { ColumnProfile } from '../context/column-profile';

export interface SortedValues {
  /** By rank: the value's code, its number, and the rows at or below it. */
  codes: Uint32Array;
  numbers: Float64Array;
  below: Float64Array;
  total: number;
  /** The values that look like stand-ins for "no value". They are not among the others. */
  standIns: number[];
  /** The rank of the value that `share` of the rows are at or below. */
  rankAt(share: number): number;
  /** The share of rows from `number` outwards, on its side of the middle. */
  tailShare(number: number): number;
}

const STAND_IN = /^(0|-1|-9+|-?9{2,}(\.9+)?|-?9{2,}[78]|(\d)\3{4,})$/;
const STAND_IN_DATE = /(^|\D)(1900|1899|9999|0001|1753)(\D|$)|^1970-01-01|^0?1\/0?1\/1970/;

/** The first position whose value is not below `wanted`. */
function search(sorted: Float64Array, wanted: number): number {
  let [low, high] = [0, sorted.length - 1];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < wanted) low = middle + 1;
    else high = middle;
  }
  return low;
}

export const sortedValues = memoise((profile: ColumnProfile): SortedValues => {
  const { present, values, counts, role } = profile;
  const standIns: number[] = [];
  const codes = present.filter((code) => {
    const number = profile.numbers[code];
    if (!Number.isFinite(number)) return false;
    const isStandIn =
      role === 'date'
        ? STAND_IN_DATE.test(values[code])
        : Number.isInteger(number * 100) && STAND_IN.test(String(number));
    if (isStandIn) standIns.push(code);
    return !isStandIn;
  });
  codes.sort((a, b) => profile.numbers[a] - profile.numbers[b]);
  const numbers = new Float64Array(codes.length).map((_, rank) => profile.numbers[codes[rank]]);
  let total = 0;
  const below = numbers.map((_, rank) => (total += counts[codes[rank]]));
  const tailShare = (number: number): number => {
    const rank = search(numbers, number);
    return Math.min(below[rank], total - (below[rank - 1] ?? 0)) / total;
  };
  return {
    codes,
    numbers,
    below,
    total,
    standIns,
    rankAt: (share) => search(below, share * total),
    tailShare,
  };
});
