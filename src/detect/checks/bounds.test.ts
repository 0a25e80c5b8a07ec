import { expect, test } from 'vitest';
import { observe, scattered } from '../testing/observe';
import { bounds } from './bounds';

const start = scattered(100, 0, 300);
const end = start.map((first, row) => first + 1 + (row % 9));

test('a row that breaks the order of two columns is observed in both', () => {
  const columns = { start, end: end.with(7, start[7] - 5) };
  for (const name of ['start', 'end'])
    expect(observe(bounds, columns, name)).toMatchObject([
      { row: 7, reason: 'In 99 different rows start is not above end; here it is.' },
    ]);
});

test('an order that the columns’ sizes alone would keep says nothing', () => {
  expect(observe(bounds, { start, end: end.map((last) => last + 1000).with(7, -1) })).toEqual([]);
});
