import { expect, test } from 'vitest';
import { cycle, observe, times } from '../testing/observe';
import { repeatedId } from './repeated-id';

const note = times(100, (row) => `note ${row}`);

test('the later row with an id is observed', () => {
  expect(observe(repeatedId, { id: times(100, (row) => row + 1).with(70, 12), note })).toMatchObject([
    { row: 70 },
  ]);
});

test('two columns can make one id', () => {
  const columns = {
    area: times(100, (row) => row >> 2),
    language_id: cycle(100, [5, 6, 7, 9]).with(42, 6),
    note,
  };
  expect(observe(repeatedId, columns, 'language_id')).toMatchObject([
    { row: 42, measured: { isPair: true } },
  ]);
});
