import { expect, test } from 'vitest';
import { cycle, observe, times } from '../testing/observe';
import { keySwaps } from './key-swaps';

const people = () => ({
  first: cycle(120, ['Ada', 'Omar', 'Mei', 'Lars', 'Ines', 'Kofi']),
  last: cycle(120, ['Byron', 'Haddad', 'Chen', 'Berg', 'Costa', 'Mensah']),
  person: cycle(120, ['P1', 'P2', 'P3', 'P4', 'P5', 'P6']),
  visit: times(120, (row) => row),
});

test('a first and a last name that changed places each get the other back', () => {
  const table = people();
  [table.first[6], table.last[6]] = ['Byron', 'Ada'];
  expect(observe(keySwaps, table, 'first')).toMatchObject([{ row: 6, fix: 'Ada' }]);
  expect(observe(keySwaps, table, 'last')).toMatchObject([{ row: 6, fix: 'Byron' }]);
});

test('two wrong cells that did not change places are not a swap', () => {
  const table = people();
  [table.first[6], table.last[6]] = ['Byron', 'Chen'];
  expect(observe(keySwaps, table)).toEqual([]);
});
