import { expect, test } from 'vitest';
import { cycle, observe, times } from '../testing/observe';
import { movedCells } from './moved-cells';

const columns = {
  id: times(40, (row) => row),
  town: cycle(40, ['Reno', 'Bend']),
  day: times(40, (row) => `2024-01-${10 + (row % 20)}`),
  price: times(40, (row) => `${row}.50`),
  note: cycle(40, ['']),
};
const withRow = (cells) =>
  Object.fromEntries(Object.entries(columns).map(([name, column], at) => [name, [...column, cells[at]]]));
const fixes = (table) => Object.keys(table).map((name) => observe(movedCells, table, name)[0]?.fix);

test('a shifted row is shifted back', () => {
  expect(fixes(withRow([40, '', 'Reno', '2024-01-11', '3.50']))).toEqual([
    undefined,
    'Reno',
    '2024-01-11',
    '3.50',
    '',
  ]);
});

test('two swapped cells change places again', () => {
  expect(fixes(withRow([40, '3.50', '2024-01-11', 'Reno', '']))).toEqual([
    undefined,
    'Reno',
    undefined,
    '3.50',
    undefined,
  ]);
});
