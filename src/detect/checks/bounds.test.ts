import { expect, test } from 'vitest';
import { observe, scattered } from '../testing/observe';
import { bounds } from './bounds';

const start = scattered(100, 0, 300);
const end = start.map((first, row) => first + (row % 9));

test('a row that breaks the order of two columns is observed once, in the later column', () => {
  const columns = { start, end: end.with(7, start[7] - 5) };
  expect(observe(bounds, columns, 'start')).toEqual([]);
  expect(observe(bounds, columns, 'end')).toMatchObject([
    { row: 7, reason: 'In 99 different rows start is not above end; here it is.' },
  ]);
});

test('an order that rows do not crowd up to is only a tendency', () => {
  const later = start.map((first, row) => first + 20 + (row % 9));
  expect(observe(bounds, { start, end: later.with(7, start[7] - 5) }, 'end')).toEqual([]);
});

test('an order that the columns’ sizes alone would keep says nothing', () => {
  expect(observe(bounds, { start, end: end.map((last) => last + 1000).with(7, -1) }, 'end')).toEqual([]);
});
