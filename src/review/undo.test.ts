import fc from 'fast-check';
import { expect, test } from 'vitest';
import { nodeRuntime } from '../cli/runtime';
import { checkTable } from '../pipeline/check';
import { generateSample, sampleCsv } from '../sample/sample';
import { readSheet } from '../table/read-sheet';
import { rowTexts } from '../table/table';
import { writeSheet } from '../table/write-sheet';
import { answerRow, decide, redo, undo } from './decide';
import { listGroups } from './preview';
import { rowView } from './inspect';
import { createLog, editsOf } from './log';
import { createReview } from './review';
import { summarise } from './summary';

const { header, dirty } = generateSample({ seed: 3, rowCount: 120 });
const bytes = new TextEncoder().encode(sampleCsv(header, dirty));
const sheet = await readSheet(bytes);
const { findings } = await checkTable(sheet.table, { runtime: nodeRuntime(), config: 'no network' });

const row = fc.nat(sheet.table.rowCount - 1);
const column = fc.nat(header.length - 1);
const text = fc.oneof(fc.string({ unit: 'grapheme' }), fc.constantFrom('', '12', 'a,"b"\n', '1/2/2020'));
const verdict = fc.oneof(
  fc.constantFrom(
    { type: 'accept' },
    { type: 'accept', pick: 1 },
    { type: 'keep' },
    { type: 'later' },
    { type: 'reopen' },
  ),
  text.map((typed) => ({ type: 'edit', text: typed })),
);
const target = fc.oneof(
  fc.record({ type: fc.constantFrom('cell', 'value', 'row'), row, column }),
  fc.constantFrom(...findings.cells.map((found) => ({ type: 'cell', row: found.row, column: found.column }))),
  fc.constant({ type: 'safe' }),
);
const action = fc.oneof(
  fc.tuple(target, verdict).map((chosen) => (review) => decide(review, ...chosen)),
  fc.tuple(fc.nat(), verdict).map(([at, chosen]) => (review) => {
    const groups = listGroups(review);
    decide(review, { type: 'group', id: groups[at % groups.length].id }, chosen);
  }),
  fc.tuple(row, column, text).map(
    ([at, changed, typed]) =>
      (review) =>
        answerRow(review, at, rowTexts(sheet.table, at).with(changed, typed)),
  ),
  fc.constantFrom(undo, redo),
);

function stateOf(review) {
  const { account, flagged } = summarise(review);
  const rows = Array.from(sheet.rowNumbers, (_, at) => rowView(review, at));
  return JSON.stringify({ account, flagged, rows });
}

test('any run of decisions, undone, exports the original bytes and takes its lessons back', async () => {
  const untouched = stateOf(createReview({ ...sheet, findings }));
  const property = fc.asyncProperty(fc.array(action, { maxLength: 15, size: 'max' }), async (actions) => {
    const review = createReview({ ...sheet, findings });
    for (const act of actions) act(review);
    while (undo(review));
    expect(Buffer.from(await writeSheet(sheet, editsOf(review.log))).equals(bytes)).toBe(true);
    expect(stateOf(review)).toBe(untouched);
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test('replaying the stored log gives the same review', () => {
  const property = fc.property(fc.array(action, { maxLength: 15, size: 'max' }), (actions) => {
    const review = createReview({ ...sheet, findings });
    for (const act of actions) act(review);
    const log = createLog(sheet.table.rowCount, structuredClone(review.log.steps), review.log.applied);
    expect(stateOf(createReview({ ...sheet, findings, log }))).toBe(stateOf(review));
  });
  fc.assert(property, { seed: 2, numRuns: 60 });
});
