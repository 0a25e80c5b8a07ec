import { describe, expect, test } from 'vitest';
import { changeLogCsv } from './change-log';
import { decide, redo, undo } from './decide';
import { listGroups, previewGroup } from './preview';
import { inspect, rowView } from './inspect';
import { editsOf } from './log';
import { columnHistogram } from './histogram';
import { createReview, setThreshold } from './review';
import { nextFlag, orderRows, scrollMarks } from './row-order';
import { summarise } from './summary';
import { flaggedRows, placesReview, reviewOf } from './testing/reviews';

const ACCEPT = { type: 'accept' };
const KEEP = { type: 'keep' };
const cell = (row, column) => ({ type: 'cell', row, column });
const groupOf = (review, from) => listGroups(review).find(({ examples }) => examples[0]?.from === from);
const shown = (review, view) => [...orderRows(review, view).rows];

describe('groups', () => {
  test('cells with one fix are one group, largest and surest first, and a dependency keeps its condition', () => {
    const [typos, states] = listGroups(placesReview());
    expect(typos).toMatchObject({ type: 'same', open: 4, examples: [{ from: 'Rneo', to: 'Reno' }] });
    expect(states).toMatchObject({ open: 3, conditions: [{ column: 0, value: 'Bend' }] });
  });

  test('a group is accepted as one step, less its exceptions, and the list keeps its order', () => {
    const review = placesReview();
    const before = listGroups(review).map(({ id }) => id);
    decide(review, { type: 'group', id: before[0], only: [2] }, { type: 'later' });
    const outcome = decide(review, { type: 'group', id: before[0] }, ACCEPT);
    expect(outcome).toMatchObject({ count: 3, label: 'Accepted 3 cells in City' });
    expect(editsOf(review.log).cells.map(({ row }) => row)).toEqual([0, 1, 3]);
    expect(listGroups(review).map(({ id }) => id)).toEqual(before);
    expect(previewGroup(review, before[0], 10).members).toMatchObject([{ row: 2, number: 4, ticked: false }]);
    undo(review);
    expect(editsOf(review.log).cells).toEqual([]);
  });

  test('a column question flags nothing, a no counts as nothing, and one yes changes every cell that it covers', () => {
    const changes = [
      ['12 oz', '12'],
      ['16 oz', '16'],
    ];
    const question = { column: 0, score: 0.8, kind: 'format', reason: 'Most carry a unit.', changes };
    const review = reviewOf(['Size'], [['12 oz'], ['8'], ['16 oz'], ['12 oz']], { columns: [question] });
    expect(summarise(review)).toMatchObject({ flagged: 0, questions: 1 });
    const group = { type: 'group', id: listGroups(review)[0].id };
    expect(decide(review, group, KEEP).label).toBe('Answered no about Size');
    expect(summarise(review)).toMatchObject({ groups: 0, account: { kept: 0 } });
    undo(review);
    decide(review, group, ACCEPT);
    expect([0, 1, 2, 3].map((row) => rowView(review, row).texts[0])).toEqual(['12', '8', '16', '12']);
    expect(summarise(review).groups).toBe(0);
  });

  test('accepting the duplicates drops them', () => {
    const review = placesReview();
    decide(review, { type: 'group', id: 'duplicates' }, ACCEPT);
    expect(editsOf(review.log).droppedRows).toEqual([59]);
    expect(rowView(review, 59).duplicate).toEqual({ status: 'changed', repeats: 58 });
  });
});

describe('decisions', () => {
  test('the account and the change log say what was done', () => {
    const review = placesReview();
    decide(review, cell(0, 0), { type: 'accept', pick: 1 });
    decide(review, cell(30, 2), KEEP);
    decide(review, cell(50, 2), { type: 'edit', text: '=1+1' });
    decide(review, cell(10, 1), { type: 'later' });
    expect(summarise(review).account).toEqual({ changed: 2, kept: 1, open: 8, droppedRows: 0 });
    const lines = changeLogCsv([{ review }]).trim().split(/\r?\n/);
    expect(lines.map((line) => line.replace(/,[^,]*$/, ''))).toEqual([
      'cell,column,old,new,reason,how',
      'A2,City,Rneo,Rome,It looks like a slip.,Accepted',
      'C32,Sales,70,70,It looks like a slip.,Kept',
      "C52,Sales,50,'=1+1,,Typed",
    ]);
  });

  test('accepting where there is no suggestion logs nothing', () => {
    const review = placesReview();
    expect(decide(review, cell(30, 2), ACCEPT).count).toBe(0);
    expect(undo(review)).toBeUndefined();
  });

  test('a new decision ends redo', () => {
    const review = placesReview();
    decide(review, cell(0, 0), ACCEPT);
    undo(review);
    decide(review, cell(1, 0), KEEP);
    expect(redo(review)).toBeUndefined();
  });

  test('the sensitivity changes the flags and keeps the decisions', () => {
    const review = placesReview();
    decide(review, cell(25, 0), ACCEPT);
    setThreshold(review, 0.3);
    expect(flaggedRows(review, 2)).toEqual([30, 40]);
    setThreshold(review, 0.99);
    expect(summarise(review)).toMatchObject({ flagged: 0, account: { changed: 1 } });
  });

  test('"this value is right" quiets it in the whole column, even when new findings arrive', () => {
    const { findings, ...parts } = placesReview();
    const early = createReview({ ...parts, findings: { ...findings, cells: findings.cells.slice(0, 1) } });
    decide(early, { type: 'value', row: 0, column: 0 }, KEEP);
    const final = createReview({ ...early, findings });
    expect(flaggedRows(final, 0).filter((row) => row < 4)).toEqual([]);
  });

  test('an inspection links to the rows behind a finding, and names the cell that it conflicts with', () => {
    const review = placesReview();
    const { evidence, conflicts, group } = inspect(review, { row: 10, column: 1 });
    expect(shown(review, { conditions: evidence.conditions })).toHaveLength(20);
    expect(conflicts).toEqual([{ column: 0, text: 'Bend', flagged: false }]);
    expect(group).toBe(groupOf(review, 'WA'));
  });
});

describe('getting around', () => {
  test('rows are filtered by flag, column, kind, decision and text', () => {
    const review = placesReview();
    decide(review, cell(50, 0), { type: 'edit', text: 'Tucson' });
    expect(shown(review, { flaggedOnly: true })).toEqual([0, 1, 2, 3, 10, 11, 12, 25, 30, 59]);
    expect(shown(review, { column: 1 })).toEqual([10, 11, 12]);
    expect(shown(review, { kind: 'outlier' })).toEqual([30]);
    expect(shown(review, { status: 'changed' })).toEqual([50]);
    expect(shown(review, { search: 'TUCS' })).toEqual([50]);
  });

  test('numbers and dates sort by size, with blanks last either way', () => {
    const review = reviewOf(
      ['A', 'B'],
      [
        ['10', '2/1/2021'],
        ['', '12/25/2020'],
        ['9', ''],
        ['-1,200', '1/3/2021'],
      ],
    );
    expect(shown(review, { sort: { column: 0, descending: false } })).toEqual([3, 2, 0, 1]);
    expect(shown(review, { sort: { column: 1, descending: true } })).toEqual([0, 3, 1, 2]);
  });

  test.each([
    [['9:05 a.m.', '11:20 a.m.', '12:10 p.m.', '1:00 p.m.']],
    [['1.25 kg', '1.5 kg', '10 kg']],
    [['1/2/2024 9:30 AM', '1/2/2024 10:00 AM', '1/2/2024 1:15 PM']],
  ])('%j sort by size', (texts) => {
    const review = reviewOf(
      ['A'],
      texts.toReversed().map((text) => [text]),
    );
    expect(shown(review, { sort: { column: 0, descending: false } })).toEqual([...texts.keys()].reverse());
  });

  test('the next flag follows the view, wraps, and takes flags that were set aside last', () => {
    const review = placesReview();
    const order = orderRows(review, { column: 1 });
    decide(review, cell(11, 1), { type: 'later' });
    expect(nextFlag(review, order, { row: 10, column: 1 }, 1)).toEqual({ row: 12, column: 1, position: 2 });
    expect(nextFlag(review, order, { row: 12, column: 1 }, 1).row).toBe(10);
    expect(nextFlag(review, order, undefined, -1).row).toBe(12);
    for (const row of [10, 12]) decide(review, cell(row, 1), ACCEPT);
    expect(nextFlag(review, order, { row: 12, column: 1 }, 1).row).toBe(11);
  });

  test('scroll marks count the flags in each part of the view', () => {
    const review = placesReview();
    expect([...scrollMarks(review, orderRows(review), 3)]).toEqual([7, 2, 1]);
  });

  test('a histogram has ranges for numbers, and the commonest values otherwise', () => {
    const review = placesReview();
    review.detected[2].evidence.role = 'number';
    expect(columnHistogram(review, 0).bars[0]).toEqual({ label: 'Bend', count: 20 });
    const { type, bars } = columnHistogram(review, 2);
    expect([type, bars.reduce((sum, { count }) => sum + count, 0)]).toEqual(['histogram', 60]);
  });
});
