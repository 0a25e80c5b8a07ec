// A small picture of a column's values: a histogram of numbers or dates, or else its commonest texts.
import { clamp } from '../math';
import type { Role } from '../detect/findings';
import { isBlank } from '../table/meaning/missing';
import type { Column } from '../table/table';
import { currentColumn, type Review } from './review';
import { sizeReader } from './sizes';
import type { Histogram } from './views';

const RANGES = 16;
const COMMONEST = 8;
const SAMPLED_ROWS = 5000;
/** The share at each end that joins the outer ranges, so that one wild value does not flatten the rest. */
const TAIL = 0.01;

export function columnHistogram(review: Review, index: number): Histogram {
  const column = currentColumn(review, index);
  const { values, counts } = column;
  const guessed = review.detected[index].evidence?.role ?? 'text';
  const role: Role = guessed === 'ignored' ? 'text' : guessed;
  let distinct = 0;
  let blanks = 0;
  const commonest: Histogram['bars'] = [];
  counts.forEach((count, code) => {
    if (count === 0) return;
    if (isBlank(values[code])) {
      blanks += count;
      return;
    }
    distinct++;
    if (count <= (commonest[COMMONEST - 1]?.count ?? 0)) return;
    commonest.push({ label: values[code], count });
    commonest.sort((a, b) => b.count - a.count).splice(COMMONEST);
  });
  const ranges = (role === 'number' || role === 'date') && distinct > RANGES ? rangeBars(column) : undefined;
  return { role, distinct, blanks, type: ranges ? 'histogram' : 'commonest', bars: ranges ?? commonest };
}

/** Counts are exact for a short column, and scaled up from evenly spaced rows for a long one. */
function rangeBars(column: Column): Histogram['bars'] | undefined {
  const { values, codes } = column;
  const stride = Math.ceil(codes.length / SAMPLED_ROWS);
  const texts = Array.from(
    { length: Math.floor(codes.length / stride) },
    (_, at) => values[codes[at * stride]],
  );
  const sizeOf = sizeReader(column);
  const points = texts
    .map((text) => ({ text, size: sizeOf(text) }))
    .filter(({ size }) => !Number.isNaN(size));
  points.sort((a, b) => a.size - b.size);
  const tail = Math.floor(TAIL * points.length);
  const low = points[tail]?.size ?? 0;
  const span = (points.at(-1 - tail)?.size ?? 0) - low;
  if (span === 0) return undefined;
  const ranges = Array.from({ length: RANGES }, (): string[] => []);
  for (const { text, size } of points) {
    ranges[clamp(Math.floor((RANGES * (size - low)) / span), 0, RANGES - 1)].push(text);
  }
  return ranges.map((range) => ({
    label: [...new Set([range[0], range.at(-1)])].join(' to '),
    count: range.length * stride,
  }));
}
