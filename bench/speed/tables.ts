// Generated tables of any size, written straight to disk.
import { appendFileSync, writeFileSync } from 'node:fs';
import { createRandom, mixBits, randomBelow, type Random } from '../../src/random';

export interface TableSize {
  rows: number;
  columns: number;
  /** Whether the number of distinct values grows with the rows. */
  isHighCardinality: boolean;
}

const TYPO_RATE = 0.002;
const SYLLABLES = 'ba ko ri su ne ta mi lo dan ver pol kin sha gu fe zo'.split(' ');
const ROWS_A_WRITE = 1000;
const DAY_MS = 86_400_000;

/** `50000x15`, or `50000x15h` for high cardinality. */
export function parseSize(text: string): TableSize | undefined {
  const [, rows, columns, high] = /^(\d+)x(\d+)(h?)$/.exec(text) ?? [];
  return rows ? { rows: Number(rows), columns: Number(columns), isHighCardinality: high === 'h' } : undefined;
}

export function describeSize({ rows, columns, isHighCardinality }: TableSize): string {
  return `${rows.toLocaleString('en')} × ${columns}${isHighCardinality ? ', high cardinality' : ''}`;
}

/** Columns come in fives: a key, two columns that follow from it, an amount, and a date or an identifier. */
export function writeTable(path: string, size: TableSize): void {
  const random = createRandom(1);
  const names = ['key', 'name', 'kind', 'amount', size.isHighCardinality ? 'id' : 'day'];
  const header = Array.from(
    { length: size.columns },
    (_, at) => `${names[at % 5]}_${Math.floor(at / 5) + 1}`,
  );
  writeFileSync(path, `${header.join()}\n`);
  for (let start = 0; start < size.rows; start += ROWS_A_WRITE) {
    let text = '';
    for (let row = start; row < Math.min(size.rows, start + ROWS_A_WRITE); row++) {
      const cells: string[] = [];
      while (cells.length < size.columns) cells.push(...fiveCells(random, size, row, cells.length));
      const spoilt = cells
        .slice(0, size.columns)
        .map((cell) => (random() < TYPO_RATE ? withTypo(random, cell) : cell));
      text += `${spoilt.join()}\n`;
    }
    appendFileSync(path, text);
  }
}

function fiveCells(random: Random, size: TableSize, row: number, firstColumn: number): string[] {
  const key = randomBelow(random, size.isHighCardinality ? size.rows / 5 : Math.min(200, size.rows / 20));
  const bits = mixBits(key * 256 + firstColumn + 1);
  const amount = (1 + (bits % 8)) * 100 * (1 + random());
  const day = new Date(Date.UTC(2024, 0, 1) + randomBelow(random, 366) * DAY_MS).toISOString().slice(0, 10);
  return [
    `K${String(key).padStart(6, '0')}`,
    word(bits, 5),
    word(mixBits((bits % 8) + firstColumn + 1), 3),
    amount.toFixed(size.isHighCardinality ? 2 : 0),
    size.isHighCardinality ? `ID-${String(mixBits(row * 256 + firstColumn + 1)).padStart(10, '0')}` : day,
  ];
}

function word(bits: number, syllables: number): string {
  return Array.from({ length: syllables }, (_, at) => SYLLABLES[(bits >>> (4 * at)) & 15]).join('');
}

function withTypo(random: Random, text: string): string {
  const at = randomBelow(random, text.length);
  return `${text.slice(0, at)}x${text.slice(at + 1)}`;
}
