import { expect, test } from 'vitest';
import { changeLogCsv } from './change-log';
import { decide, undo } from './decide';
import { listGroups, previewGroup } from './preview';
import { rowView } from './inspect';
import { createLog } from './log';
import { createReview } from './review';
import { openFindings, summarise } from './summary';
import { finding, flaggedRows, reviewOf } from './testing/reviews';

const BLOCK = { type: 'group', id: 'block:0' };
const ROWS = [
  ['1', 'Reno', 'NV'],
  ['2', 'OR', 'Bend'],
  ['3', 'AZ', 'Yuma'],
];
const texts = (review) => ROWS.map((_, row) => rowView(review, row).texts.join(' '));

function swapped() {
  const edits = [1, 2].flatMap((row) =>
    [1, 2].map((column) => ({ row, column, text: ROWS[row][3 - column] })),
  );
  const blocks = [{ score: 0.9, reason: 'City and State are swapped in 2 rows.', edits }];
  return reviewOf(['Id', 'City', 'State'], ROWS, { blocks, cells: [finding(2, 2)] });
}

test('a block is one question, whose yes is previewed, logged, stored and undone as one step', () => {
  const review = swapped();
  expect(summarise(review).questions).toBe(1);
  expect(previewGroup(review, BLOCK.id, 1).members[0].changes).toEqual([
    { column: 1, from: 'OR', to: 'Bend' },
    { column: 2, from: 'Bend', to: 'OR' },
  ]);
  expect(decide(review, BLOCK, { type: 'accept' }).label).toBe('Moved 4 cells in 2 rows');
  expect(changeLogCsv([{ review }])).toContain('B3,City,OR,Bend,City and State are swapped in 2 rows.');
  const reloaded = createReview({ ...review, log: createLog(3, structuredClone(review.log.steps)) });
  expect(texts(reloaded)).toEqual(['1 Reno NV', '2 Bend OR', '3 Yuma AZ']);
  expect(listGroups(reloaded)).toEqual([]);
  undo(review);
  expect(texts(review)).toEqual(ROWS.map((row) => row.join(' ')));
  expect(openFindings(review).blocks).toHaveLength(1);
});

test('a no closes the question, and leaves its cells’ own flags open', () => {
  const review = swapped();
  decide(review, BLOCK, { type: 'keep' });
  expect(summarise(review)).toMatchObject({ questions: 0, account: { changed: 0, kept: 0 } });
  expect(flaggedRows(review, 2)).toEqual([2]);
});

test('a row that the user has edited is left out of its block', () => {
  const review = swapped();
  decide(review, { type: 'cell', row: 1, column: 2 }, { type: 'edit', text: 'Salem' });
  decide(review, BLOCK, { type: 'accept' });
  expect(texts(review)).toEqual(['1 Reno NV', '2 OR Salem', '3 Yuma AZ']);
});

test('a row that is unticked, or that has a cell left for later, is not moved until it is brought back', () => {
  const review = swapped();
  decide(review, { ...BLOCK, only: [1] }, { type: 'later' });
  decide(review, { type: 'cell', row: 2, column: 2 }, { type: 'later' });
  expect(decide(review, BLOCK, { type: 'accept' }).count).toBe(0);
  decide(review, BLOCK, { type: 'reopen' });
  expect(previewGroup(review, BLOCK.id, 0).count).toBe(2);
});
