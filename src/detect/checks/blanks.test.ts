import { expect, test } from 'vitest';
import { cycle, observe, scattered, times } from '../testing/observe';
import { blanks } from './blanks';

const id = times(120, (row) => row);
const zip = cycle(120, ['98027', '89501', '97701', '85364']);
const state = cycle(120, ['WA', 'NV', 'OR', 'AZ']);

test('a blank is offered a value only where a key gives one', () => {
  expect(observe(blanks, { state: state.with(8, ''), zip, id })).toMatchObject([
    { row: 8, kind: 'missing', fix: 'WA' },
  ]);
  expect(observe(blanks, { answer: scattered(120, 1, 3).with(8, 'N/A'), id })).toMatchObject([
    { kind: 'placeholder', fix: undefined },
  ]);
});

test('many gaps in a careful table are meant', () => {
  const answer = scattered(120, 1, 9).map((cell, row) => (row % 13 === 0 ? '' : cell));
  expect(observe(blanks, { answer, id })).toEqual([]);
});

test('blanks that another column explains are measured as such', () => {
  const era = times(120, (row) => (row % 40 === 0 ? 'early' : 'late'));
  const won = scattered(120, 1, 9).map((cell, row) => (era[row] === 'early' ? '' : cell));
  expect(observe(blanks, { won, era, id })[0].measured.explainedHere).toBeGreaterThan(0.2);
});
