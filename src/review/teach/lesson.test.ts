import { expect, test } from 'vitest';
import { rowTexts } from '../../table/table';
import { answerRow, decide, undo } from '../decide';
import { listGroups, listMembers } from '../groups';
import { inspect } from '../inspect';
import { finding, flaggedRows, placesReview, reviewOf } from '../testing/reviews';
import { sharpen } from './sharpen';

const cell = (row, column) => ({ type: 'cell', row, column });
const typed = (text) => ({ type: 'edit', text });
const times = (length, make) => Array.from({ length }, (_, at) => make(at));
/** Every tenth strength carries a per cent sign, which the detector did not flag. */
const strengths = () =>
  reviewOf(
    ['Name', 'Strength'],
    times(200, (row) => [`Ale ${row}`, `${4 + (row % 7)}.${1 + (row % 9)}${row % 10 === 5 ? '%' : ''}`]),
  );

test('one typed correction flags its likes, offers the rewrite as a group, and is taken back by undo', () => {
  const review = strengths();
  const outcome = decide(review, cell(5, 1), typed('9.6'));
  expect(outcome).toMatchObject({ more: 19, cleared: 0, rewrite: { type: 'rewrite', open: 19 } });
  expect(listMembers(review, outcome.rewrite.id, 0, 1)).toMatchObject([{ from: '5.7%', to: '5.7' }]);
  expect(inspect(review, { row: 15, column: 1 })).toMatchObject({ status: 'open', suggestions: ['5.7'] });
  expect(undo(review).cleared).toBe(19);
  expect(listGroups(review)).toEqual([]);
});

test('keeping one cell clears the others with the same finding', () => {
  const review = placesReview();
  expect(decide(review, cell(0, 0), { type: 'keep' }).cleared).toBeGreaterThanOrEqual(3);
  expect(flaggedRows(review, 0)).not.toContain(1);
  expect(flaggedRows(review, 1)).toEqual([10, 11, 12]);
});

test('keeping a few false alarms of one kind clears the rest of that kind, and no other', () => {
  const rows = times(100, (row) => [`Name ${row}`]);
  const cells = times(40, (row) => finding(row, 0, 'x', { kind: row < 30 ? 'format' : 'encoding' }));
  const review = reviewOf(['Name'], rows, { cells });
  for (const row of [0, 1, 2]) decide(review, cell(row, 0), { type: 'keep' });
  expect(flaggedRows(review, 0)).toEqual(times(10, (at) => 30 + at));
});

test('accepting flag after flag does not turn the lesson on the sound cells', () => {
  const rows = times(300, (row) => [
    row < 50 ? `Ren${String.fromCharCode(97 + (row % 13))}${row}` : `Reno${row}`,
  ]);
  const review = reviewOf(['City'], rows, {
    cells: times(50, (row) => finding(row, 0, `Reno${row}`, { score: 0.6 })),
  });
  for (let row = 0; row < 50; row++) decide(review, cell(row, 0), { type: 'accept' });
  expect(flaggedRows(review, 0)).toEqual([]);
});

test('changing one sound cell to another everyday value flags nothing', () => {
  const review = placesReview();
  expect(decide(review, cell(45, 1), typed('AZ')).more).toBe(0);
  expect(decide(review, cell(46, 2), typed('55')).more).toBe(0);
});

test('a lesson never moves a decided cell', () => {
  const review = strengths();
  decide(review, cell(25, 1), { type: 'later' });
  decide(review, cell(35, 1), { type: 'keep' });
  for (const row of [5, 15, 45])
    decide(review, cell(row, 1), typed(rowTexts(review.table, row)[1].slice(0, -1)));
  expect([25, 35].map((row) => inspect(review, { row, column: 1 }).status)).toEqual(['later', 'kept']);
});

test('an answer carries to the rows that share its key, even against their majority', () => {
  const rows = times(200, (row) => [
    `Flight ${Math.floor(row / 10)}`,
    `${Math.floor(row / 10)}:${row % 10 < 6 ? 10 : 45}`,
  ]);
  const cells = rows.flatMap(([flight, time], row) => {
    const conditions = [{ column: 0, value: flight }];
    return row % 10 < 6
      ? []
      : [finding(row, 1, time.replace('45', '10'), { kind: 'dependency', conditions })];
  });
  const review = reviewOf(['Flight', 'Time'], rows, { cells }, { 1: [0] });
  decide(review, cell(0, 1), typed('0:45'));
  expect(flaggedRows(review, 1).filter((row) => row < 10)).toEqual([1, 2, 3, 4, 5]);
  expect(inspect(review, { row: 1, column: 1 }).suggestions).toEqual(['0:45']);
});

test('Sharpen starts with an unusual row, never repeats one, and says when more answers would change little', () => {
  const review = strengths();
  const asked = [];
  for (let offer = sharpen(review); !offer.settled; offer = sharpen(review)) {
    const { row, texts } = offer.row;
    asked.push(row);
    answerRow(review, row, [texts[0], texts[1].replace('%', '')]);
  }
  expect(asked.slice(0, 2).some((row) => row % 10 === 5)).toBe(true);
  expect(new Set(asked).size).toBe(asked.length);
  expect(asked.length).toBeLessThan(8);
  expect(flaggedRows(review, 1).length + review.log.tally.changed).toBe(20);
});
