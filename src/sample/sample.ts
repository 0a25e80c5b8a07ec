// A believable table with planted errors and its clean twin, for "Try a sample", the tests and the benchmarks.
import { createRandom, pick, randomBelow } from '../random';
import { MISTAKES, pickColumn } from './mistakes';
import { cleanOrders, ORDER_HEADER } from './orders';

interface SampleOptions {
  seed?: number;
  rowCount?: number;
  /** The share of rows that get one wrong cell. */
  errorRate?: number;
}

interface PlantedError {
  row: number;
  column: number;
  kind: string;
}

export interface Sample {
  header: string[];
  /** Lines up with `clean`, row for row. Rows with no error are the same arrays in both. */
  dirty: string[][];
  clean: string[][];
  /** Every cell in which `dirty` differs from `clean`, in row order. */
  errors: PlantedError[];
  /** The rows that repeat the row above them, in `dirty` and `clean` alike. */
  duplicates: number[];
}

const ROWS_PER_DUPLICATE = 500;
/** Some mistakes fit few cells, such as a lost leading zero. This many tries nearly always finds one. */
const TRIES = 50;

export function generateSample({ seed = 1, rowCount = 1500, errorRate = 0.08 }: SampleOptions = {}): Sample {
  const random = createRandom(seed);
  const clean = cleanOrders(random, rowCount);
  const duplicates: number[] = [];
  for (let start = 0; start + ROWS_PER_DUPLICATE <= rowCount; start += ROWS_PER_DUPLICATE) {
    const row = start + 1 + randomBelow(random, ROWS_PER_DUPLICATE - 1);
    clean[row] = clean[row - 1];
    duplicates.push(row);
  }

  const dirty = [...clean];
  const taken = new Set(duplicates.flatMap((row) => [row - 1, row]));
  const errors: PlantedError[] = [];
  for (let count = 0; count < Math.round(rowCount * errorRate); count++) {
    const mistake = MISTAKES[count % MISTAKES.length];
    for (let attempt = 0; attempt < TRIES; attempt++) {
      const row = randomBelow(random, rowCount);
      const column = pickColumn(random, mistake);
      const scene = { random, row: clean[row], elsewhere: pick(random, clean)[column] };
      const text = mistake.spoil(clean[row][column], scene);
      if (taken.has(row) || text === clean[row][column]) continue;
      taken.add(row);
      dirty[row] = clean[row].with(column, text);
      errors.push({ row, column, kind: mistake.kind });
      break;
    }
  }
  errors.sort((a, b) => a.row - b.row);
  return { header: [...ORDER_HEADER], dirty, clean, errors, duplicates };
}

/** No text of the sample holds a comma, a quote or a line end, so none needs quoting. */
export function sampleCsv(header: string[], rows: string[][]): string {
  return [header, ...rows].map((row) => `${row.join(',')}\n`).join('');
}
