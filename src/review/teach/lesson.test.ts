import { expect, test } from 'vitest';
import { rowTexts } from '../../table/table';
import { answerRow, decide, undo } from '../decide';
import { listGroups, previewGroup, previewSafe } from '../preview';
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

const answer = (review, row, column, text) =>
  answerRow(review, row, rowTexts(review.table, row).with(column, text));
const offered = (review) =>
  listGroups(review)
    .filter(({ type }) => type === 'rewrite')
    .flatMap(({ id }) =>
      previewGroup(review, id, 1000).members.map(({ changes: [{ from, to }] }) => `${from}=${to}`),
    );
const column = (texts, found) =>
  reviewOf(
    ['Text'],
    texts.map((text) => [text]),
    found,
  );

test('a typed correction flags nothing, offers its rewrite as one group, and is taken back by undo', () => {
  const review = strengths();
  const { more, offers } = decide(review, cell(5, 1), typed('9.6'));
  expect([more, flaggedRows(review, 1)]).toEqual([0, []]);
  const { group, count, members } = previewGroup(review, offers[0], 1);
  expect([group.optional, count, members[0].changes]).toMatchObject([
    true,
    19,
    [{ from: '5.7%', to: '5.7' }],
  ]);
  undo(review);
  expect(listGroups(review)).toEqual([]);
});

test('three orders changed from pending to shipped are three changed cells', () => {
  const review = column(times(300, (row) => (row % 2 ? 'shipped' : 'pending')));
  for (const row of [0, 2, 4]) decide(review, cell(row, 0), typed('shipped'));
  expect([flaggedRows(review, 0), previewSafe(review, 1).count, review.log.tally.changed]).toEqual([
    [],
    0,
    3,
  ]);
});

test('two unlike values typed among slugs flag none of them', () => {
  const review = column(times(5000, (row) => `item-${row}-x`));
  decide(review, cell(1, 0), typed('Hello World'));
  decide(review, cell(2, 0), typed('Another One'));
  expect([flaggedRows(review, 0), offered(review)]).toEqual([[], []]);
});

test('one value corrected twice is offered for that value alone', () => {
  const review = column([...times(3, () => 'New York City'), 'New York', 'St. Paul', 'Kansas City']);
  for (const row of [0, 1]) decide(review, cell(row, 0), typed('New York'));
  expect([flaggedRows(review, 0), offered(review)]).toEqual([[], ['New York City=New York']]);
});

test('accepted fixes teach no rewrite, and a typed one never undoes them', () => {
  const cells = ['NYC', 'Boston', 'Denver', 'UNESCO'].map((fix, row) =>
    finding(row, 0, fix, { kind: 'case' }),
  );
  const review = column(
    ['Nyc', 'BOSTON', 'DENVER', 'Unesco', 'AUSTIN', 'DALLAS', 'NYC', 'CFO', 'UNESCO', 'TACOMA'],
    { cells },
  );
  for (const row of [0, 1, 2, 3]) decide(review, cell(row, 0), { type: 'accept' });
  expect(offered(review)).toEqual([]);
  decide(review, cell(4, 0), typed('Austin'));
  decide(review, cell(5, 0), typed('Dallas'));
  expect(offered(review)).toEqual(['TACOMA=Tacoma']);
});

test('a typed fix leads for its value, with a reason that names it, but never over a better suggestion', () => {
  const cells = [0, 1].flatMap((at) => [finding(at, 0, 'rtn'), finding(2 + at, 0, 'shipped')]);
  const review = column(['RTN', 'RTN', 'shiped', 'shiped', 'returned', 'shipped'], { cells });
  for (const row of [0, 2]) decide(review, cell(row, 0), typed('returned'));
  const [first, second] = [1, 3].map((row) => inspect(review, { row, column: 0 }));
  expect([first.suggestions[0], second.suggestions]).toEqual(['returned', ['shipped', 'returned']]);
  expect(first.reason).toContain('returned');
});

test('in Sharpen a rule flags once two errors support it, and until a confirmed cell contradicts it', () => {
  const review = strengths();
  expect(answer(review, 5, 1, '9.6').more).toBe(0);
  expect(answer(review, 15, 1, '5.7').more).toBe(18);
  expect(inspect(review, { row: 25, column: 1 })).toMatchObject({ status: 'open', suggestions: ['8.8'] });
  answerRow(review, 25, rowTexts(review.table, 25));
  expect(flaggedRows(review, 1)).toEqual([]);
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
  answer(review, 0, 1, '0:45');
  answer(review, 16, 1, '1:10');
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
