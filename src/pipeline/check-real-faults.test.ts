// Faults as real tables have them, and real oddities that are no faults. The network is left out, for speed.
import { expect, test } from 'vitest';
import { nodeRuntime } from '../cli/runtime';
import { FLAG_SCORE } from '../detect/findings';
import { cycle, scattered, tableOf, times } from '../detect/testing/observe';
import { checkTable } from './check';

const runtime = nodeRuntime();
const day = (offset) => new Date(Date.UTC(2023, 0, 1 + offset)).toISOString().slice(0, 10);
const CITIES = ['Lisbon', 'Porto', 'Braga', 'Faro', 'Coimbra', 'Aveiro', 'Evora'];

async function check(columns, trusted) {
  const options = { runtime, config: 'no network', trusted: trusted && tableOf(trusted) };
  const { findings } = await checkTable(tableOf(columns), options);
  return { ...findings, flags: findings.cells.filter(({ score }) => score >= FLAG_SCORE) };
}

const orders = (rows = 300) => ({
  id: times(rows, (row) => 5000 + row),
  placed: times(rows, day),
  city: scattered(rows, 0, CITIES.length).map((at) => CITIES[at]),
  amount: scattered(rows, 100, 800, 2).map((cents) => (cents / 10).toFixed(2)),
  status: scattered(rows, 0, 3, 3).map((at) => ['open', 'paid', 'sent'][at]),
});

test('a wrong year in a daily series is flagged, with the day that belongs there', async () => {
  const table = orders();
  table.placed[140] = day(140).replace('2023', '2022');
  expect((await check(table)).flags).toMatchObject([{ row: 140, column: 1, suggestions: [day(140)] }]);
});

test('a serial number that repeats is flagged', async () => {
  const table = orders();
  table.id[90] = table.id[89];
  expect((await check(table)).flags).toMatchObject([{ row: 90, column: 0, kind: 'sequence' }]);
});

test('a misspelt word is found in a value that is seen once, and its fix is not safe', async () => {
  const subjects =
    'Public Industrial Community Labour Customer Media Foreign Investor Employee Government'.split(' ');
  const posts = 'Officer Manager Director Assistant Adviser Lead Analyst Intern'.split(' ');
  const title = subjects.flatMap((subject) => posts.map((post) => `${subject} Relations ${post}`));
  const [flag, ...others] = (await check({ title: title.with(33, 'Customer Reations Manager') })).flags;
  expect(others).toEqual([]);
  expect(flag).toMatchObject({ row: 33, suggestions: ['Customer Relations Manager'], safeFix: undefined });
});

test('blanks that another column explains are left alone', async () => {
  const table = orders();
  const isOpen = (row) => row % 11 === 0;
  table.status = times(300, (row) => (isOpen(row) ? 'open' : 'paid'));
  table.amount = table.amount.map((amount, row) => (isOpen(row) ? '' : amount));
  expect((await check(table)).flags).toEqual([]);
});

test('a block of shifted rows is one question, whose edits put the cells back', async () => {
  const table = { ...orders(), note: cycle(300, ['']) };
  const right = structuredClone(table);
  const names = Object.keys(table);
  for (let row = 100; row < 120; row++) {
    for (let column = 1; column < names.length; column++)
      table[names[column]][row] = column === 1 ? '' : right[names[column - 1]][row];
  }
  const { blocks, flags } = await check(table);
  expect([blocks.length, flags]).toEqual([1, []]);
  for (const { row, column, text } of blocks[0].edits) table[names[column]][row] = text;
  expect(table).toEqual(right);
});

test('two columns that changed places in a run of rows are one question', async () => {
  const table = orders();
  for (let row = 200; row < 230; row++)
    [table.city[row], table.amount[row]] = [table.amount[row], table.city[row]];
  const { blocks, flags } = await check(table);
  expect(flags).toEqual([]);
  expect(blocks).toMatchObject([{ reason: 'In 30 rows, city and amount seem to have changed places.' }]);
});

test('every value that a trusted file’s closed set lacks is flagged', async () => {
  const table = orders(60);
  const statuses = ['held', 'void', 'lost', 'late', 'back', 'free'];
  statuses.forEach((status, at) => (table.status[7 * at] = status));
  const { flags } = await check(table, orders());
  expect(flags.map(({ row, column }) => [row, column])).toEqual(statuses.map((_, at) => [7 * at, 4]));
});
