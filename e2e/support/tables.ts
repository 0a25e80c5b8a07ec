// Small tables whose faults sit at known addresses.
import { generateSample, sampleCsv } from '../../src/sample/sample';

const { header, clean, duplicates } = generateSample({ rowCount: 600, errorRate: 0 });
const rows = clean.map((row) => [...row]);

/** Spoils the column `letter` in the first row from spreadsheet row `from` on where it holds `right`. */
function plant(letter: string, from: number, right: string, wrong: string) {
  const column = letter.charCodeAt(0) - 65;
  const untouched = (row: number) => rows[row].every((text, at) => text === clean[row][at]);
  const row = rows.findIndex((texts, at) => at + 2 >= from && texts[column] === right && untouched(at));
  rows[row][column] = wrong;
  return { address: `${letter}${row + 2}`, number: row + 2, row, column, right, wrong };
}

export const TYPOS = [2, 100, 300].map((from) => plant('D', from, 'Seattle', 'Seatle'));
export const WRONG_STATE = plant('E', 2, 'MA', 'TX');
export const HIDDEN_SPACE = plant('K', 2, 'Delivered', 'Delivered\u00a0');
export const FORMULA_ERROR = plant('I', 400, '18.50', '#REF!');
export const DUPLICATE_NUMBER = duplicates[0] + 2;

export const ORDERS = sampleCsv(header, rows);
export const TRUSTED_ORDERS = sampleCsv(
  header.toReversed(),
  clean.map((row) => row.toReversed()),
);

/** The orders with just these planted cells put right. */
export function ordersWith(...fixed: ReturnType<typeof plant>[]) {
  const copy = [...rows];
  for (const { row, column, right } of fixed) copy[row] = copy[row].with(column, right);
  return sampleCsv(header, copy);
}

/** Too small to learn from, so it is checked at once. */
export const TINY = 'name,city,amount\nAlder,Boston,12\nHeron,Denver,15\nMaple,Austin,9\n';

export function csvOf(header: string[], rowCount: number, rowAt: (row: number) => unknown[]) {
  return [header, ...Array.from({ length: rowCount }, (_, row) => rowAt(row))].join('\n') + '\n';
}
