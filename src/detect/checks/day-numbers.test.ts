import { expect, test } from 'vitest';
import { observe, times } from '../testing/observe';
import { dayNumbers } from './day-numbers';

const sent = times(28, (row) => `02/${String(row + 1).padStart(2, '0')}/2023`);

test('a day number gets its date, in the column’s style', () => {
  expect(observe(dayNumbers, { sent: sent.with(3, '44957') })).toMatchObject([
    { text: '44957', fix: '01/31/2023' },
  ]);
});

test('a number that would be a far-off day is not taken for one', () => {
  expect(observe(dayNumbers, { sent: sent.with(3, '31000') })).toEqual([]);
});

test('the first day of 1970 stands for no date, unless the column has days near it', () => {
  expect(observe(dayNumbers, { sent: sent.with(3, '01/01/1970') })).toMatchObject([
    { kind: 'sentinel', fix: '' },
  ]);
  const born = sent.map((day) => day.replace('2023', '1972'));
  expect(observe(dayNumbers, { born: born.with(3, '01/01/1970') })).toEqual([]);
});
