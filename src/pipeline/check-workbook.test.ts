import { expect, test } from 'vitest';
import { nodeRuntime } from '../cli/runtime';
import { FLAG_SCORE } from '../detect/findings';
import { scattered, times } from '../detect/testing/observe';
import { regionPutsDayFirst } from '../table/meaning/region';
import { readSheet } from '../table/read-sheet';
import { numberAt } from '../table/stored';
import { tableFromRows } from '../table/table';
import { buildWorkbook, formula, rowsXml, styled } from '../table/testing/workbooks';
import { writeSheet } from '../table/write-sheet';
import { checkTable } from './check';
import { findingLines } from './findings-file';

const runtime = nodeRuntime();
const [QUANTITIES, PRICES] = [scattered(80, 1, 9), scattered(80, 10, 40, 2)];

async function check(header, rowAt, { formats = [14], trusted = undefined } = {}) {
  const sheet = await readSheet(
    buildWorkbook({ formats, sheets: { Data: rowsXml([header, ...times(80, rowAt)]) } }),
  );
  const { findings } = await checkTable(sheet.table, { runtime, trusted, config: 'no network' });
  return { sheet, findings, cells: findings.cells.filter(({ score }) => score >= FLAG_SCORE) };
}

/** `change` may give one row other cells. */
function checkOrders(change, options = {}) {
  return check(
    ['id', 'day', 'qty', 'price', 'total'],
    (row) => {
      const [qty, price] = [QUANTITIES[row], PRICES[row]];
      const total = formula(`C${row + 2}*D${row + 2}`, qty * price);
      return Object.assign([`K-${100 + row}`, styled(1, 45292 + row), qty, price, total], change(row));
    },
    options,
  );
}

test.each([
  undefined,
  tableFromRows(['id', 'day', 'qty', 'price', 'total'], [['K-1', '1/1/2024', '2', '20', '40']]),
])(
  'a number and a date that are stored as text get a safe fix, which stores them properly: %#',
  async (trusted) => {
    const asText = (row) => (row === 2 ? { 3: String(PRICES[2]) } : row === 14 ? { 1: '1/15/2024' } : {});
    const { sheet, findings } = await checkOrders(asText, { trusted });
    const cells = findings.cells.filter(({ kind }) => kind === 'stored-as-text');
    expect(cells).toMatchObject([
      { row: 2, column: 3, safeFix: String(PRICES[2]) },
      { row: 14, column: 1, safeFix: '1/15/2024' },
    ]);
    const edits = { cells: cells.map((cell) => ({ ...cell, text: cell.safeFix })), droppedRows: [] };
    const { columns } = (await readSheet(await writeSheet(sheet, edits))).table;
    expect([numberAt(columns[3], 2), numberAt(columns[1], 14)]).toEqual([PRICES[2], 45306]);
  },
);

test.each([
  [1, '1/5/2024', '21/1/2024'],
  [3, '9.000', 12],
])('a text that reads in two ways has a fix, but not a safe one: %#', async (column, text, other) => {
  const { cells } = await checkOrders((row) =>
    row === 4 ? { [column]: text } : row === 20 ? { [column]: other } : {},
  );
  expect(cells[0]).toMatchObject({ kind: 'stored-as-text', suggestions: [text], safeFix: undefined });
});

test('a date in text is safe to store where the column and the user’s region have one order', async () => {
  const formats = [regionPutsDayFirst() ? 'd/m/yyyy' : 'm/d/yyyy'];
  const text = regionPutsDayFirst() ? '5/1/2024' : '1/5/2024';
  const { cells } = await checkOrders((row) => (row === 4 ? { 1: text } : {}), { formats });
  expect(cells).toMatchObject([{ kind: 'stored-as-text', safeFix: text }]);
});

test('a total is judged by the decimals that its format hides', async () => {
  const rowAt = (row) => {
    const [net, tax] = [PRICES[row] + (row % 7) / 7, QUANTITIES[row] + (row % 3) / 3];
    return [net, tax, net + tax + (row === 30 ? 9 : 0)].map((amount) => styled(1, amount));
  };
  const { findings } = await check(['net', 'tax', 'total'], rowAt, { formats: ['0'] });
  expect([
    ...new Set(findings.cells.filter(({ reason }) => reason.includes('the sum of')).map(({ row }) => row)),
  ]).toEqual([30]);
});

test('a text that would change its meaning as a number is not offered as one', async () => {
  const { cells } = await checkOrders((row) => (row < 3 ? { 3: ['012', '12%', '€12'][row] } : {}));
  expect(cells.filter(({ kind }) => kind === 'stored-as-text')).toEqual([]);
});

test('a typed value among like formulas is flagged, even where it is the right one', async () => {
  const { cells } = await checkOrders((row) => (row === 7 ? { 4: QUANTITIES[7] * PRICES[7] } : {}));
  expect(cells).toMatchObject([{ row: 7, column: 4, kind: 'lost-formula', suggestions: [] }]);
});

test('the opening value of a running balance is not', async () => {
  const balance = (row) => (row ? formula(`B${row + 1}+A${row + 2}`, 100 + 5 * row) : 100);
  expect((await check(['paid', 'balance'], (row) => [5, balance(row)])).cells).toEqual([]);
});

test('a wrong input is blamed in place of the result that it spoils', async () => {
  const wrong = { 2: 50_000, 4: formula('C9*D9', 50_000 * PRICES[7]) };
  const { cells } = await checkOrders((row) => (row === 7 ? wrong : {}));
  expect(cells).toMatchObject([{ row: 7, column: 2 }]);
});

test('a failed formula points to its inputs, and no fix replaces it', async () => {
  const failed = '<c t="e"><f>C9*D9</f><v>#VALUE!</v></c>';
  const { sheet, findings, cells } = await checkOrders((row) => (row === 7 ? { 4: failed } : {}));
  expect(cells).toMatchObject([
    { column: 4, suggestions: [], reason: expect.stringMatching(/from qty .* and price/) },
  ]);
  expect(findingLines(sheet.table, findings, { fixes: 'all' })).toMatchObject([{ action: 'none' }]);
});

test('a formula with no stored result is not a missing value', async () => {
  expect((await checkOrders((row) => (row === 7 ? { 4: '<c><f>C9*D9</f></c>' } : {}))).cells).toEqual([]);
});

test('rows that differ in a hidden time are not duplicates, and rows that do not are', async () => {
  const rowAt = (row) => [styled(1, 45292.25 + row), `C${PRICES[row]}`, 1.5 * row];
  const copies = { 11: [styled(1, 45302.28), ...rowAt(10).slice(1)], 21: rowAt(20) };
  const { findings } = await check(['when', 'who', 'paid'], (row) => copies[row] ?? rowAt(row));
  expect(findings.rows).toMatchObject([{ row: 21, repeats: 20 }]);
});

test('a row that is repeated with its id is a duplicate, however few values the other columns have', async () => {
  const rowAt = (row) => [`K-${100 + row}`, ['Seattle', 'Austin'][row % 2], QUANTITIES[row]];
  const { findings } = await check(['id', 'city', 'n'], (row) => rowAt(row === 6 ? 5 : row));
  expect(findings.rows).toMatchObject([{ row: 6, repeats: 5 }]);
});

test('a year in two digits is judged by the date that is stored', async () => {
  const born = (row) => [`P${row}`, styled(1, 14_611 + 100 * ((row * 37) % 80))];
  const { cells } = await check(
    ['who', 'born'],
    (row) => (row === 9 ? ['P9', styled(1, 53_000)] : born(row)),
    { formats: ['m/d/yy'] },
  );
  expect(cells).toMatchObject([{ row: 9, column: 1 }]);
});

test('a table too wide for the network gets the other checks, and a note', async () => {
  const rows = times(40, (row) =>
    times(501, (column) => (row === 3 && column === 500 ? '#REF!' : String((row * (column + 1)) % 41))),
  );
  const { findings, network } = await checkTable(
    tableFromRows(
      times(501, (column) => `q${column}`),
      rows,
    ),
    { runtime },
  );
  expect(findings.cells).toContainEqual(
    expect.objectContaining({ row: 3, column: 500, kind: 'error-value' }),
  );
  expect([network, findings.notes]).toEqual([undefined, [expect.stringContaining('more than 500 columns')]]);
});
