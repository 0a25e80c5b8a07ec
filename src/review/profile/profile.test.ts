import { expect, test } from 'vitest';
import { decide } from '../decide';
import { listGroups } from '../preview';
import { createReview } from '../review';
import { finding, placesReview, reviewOf } from '../testing/reviews';
import { isSafe } from '../suspects';
import { applyProfile } from './apply';
import { makeProfile } from './make';
import { fitColumns, fitProfile, packProfile, unpackProfile } from './profile';

const profileOf = (review, earlier) => makeProfile(review, { name: 'may.csv', options: {}, earlier });
const fixesIn = ({ cells }) => cells.map(({ row, column, suggestions }) => [row, column, suggestions[0]]);

function nextMonth(profile, header, rows, found) {
  const review = reviewOf(header, rows, found);
  return createReview({ ...review, findings: applyProfile(profile, review.table, review.findings) });
}

function placesProfile() {
  const review = placesReview();
  for (const { id } of listGroups(review).slice(0, 2))
    decide(review, { type: 'group', id }, { type: 'accept' });
  decide(review, { type: 'value', row: 25, column: 0 }, { type: 'keep' });
  decide(review, { type: 'cell', row: 50, column: 2 }, { type: 'edit', text: '5' });
  return profileOf(review);
}

test('old fixes are proposed by value and condition, whatever the order of rows and columns', () => {
  const rows = [
    ['WA', 'Seattle', '50'],
    ['WA', 'Bend', '1'],
    ['NV', 'Rneo', '2'],
    ['AZ', 'Yumma', '3'],
  ];
  const { findings } = nextMonth(placesProfile(), ['state', 'City', 'Sales'], rows, {
    cells: [finding(3, 1, 'Yuma')],
  });
  expect(fixesIn(findings)).toEqual([
    [1, 0, 'OR'],
    [2, 1, 'Reno'],
  ]);
});

test('a fix whose condition names a column that has gone is not proposed', () => {
  const { findings, table } = nextMonth(placesProfile(), ['State', 'Sales', 'Region'], [['WA', '1', 'West']]);
  expect(findings.cells).toEqual([]);
  expect(fitColumns(['City', 'State', 'Sales'], table)).toMatchObject({
    added: ['Region'],
    removed: ['City'],
  });
});

test('a rewrite that was accepted carries over to values never seen, as one group', () => {
  const review = reviewOf(['Size'], [['12.0 oz'], ['16.0 oz'], ['24.0 oz'], ['8']]);
  const { offers } = decide(review, { type: 'cell', row: 0, column: 0 }, { type: 'edit', text: '12' });
  decide(review, { type: 'group', id: offers[0] }, { type: 'accept' });
  const next = nextMonth(
    profileOf(review),
    ['Size'],
    [['19.2 oz'], ['32.0 oz'], ['7.0 oz'], ['8'], ['2 oranges']],
  );
  expect(next.findings.cells.map(({ suggestions }) => suggestions[0])).toEqual(['19.2', '32', '7']);
  expect(listGroups(next).filter(({ type }) => type === 'remembered')).toMatchObject([{ open: 3 }]);
});

test('an unseen category is one "new value" question, and not an error in each of its rows', () => {
  const rows = Array.from({ length: 500 }, () => ['Boise', 'NV', '100']);
  const cells = rows.map((_, row) => finding(row, 0, undefined, { kind: 'unexpected' }));
  const next = nextMonth(placesProfile(), ['City', 'State', 'Sales'], rows, { cells });
  expect(next.findings.cells).toEqual([]);
  expect(listGroups(next)).toMatchObject([{ kind: 'new-value', open: 500, fixable: false }]);
});

test('a profile made with a profile keeps what the first one knew', () => {
  const first = placesProfile();
  const second = profileOf(nextMonth(first, ['Sales', 'State', 'City'], [['1', 'NV', 'Reno']]), first);
  const { findings } = nextMonth(second, ['City', 'State', 'Sales'], [['Bend', 'WA', '1']]);
  expect(fixesIn(findings)).toEqual([[0, 1, 'OR']]);
});

test('a profile survives its file, and one that is cut short, altered, newer or no profile is refused', async () => {
  const profile = placesProfile();
  const bytes = Buffer.from(await (await packProfile(profile)).arrayBuffer());
  const open = (contents) => unpackProfile(new Blob([contents]));
  expect(await open(bytes)).toEqual(profile);
  await expect(open(bytes.subarray(0, -9))).rejects.toThrow('damaged');
  await expect(open(bytes.with(200, bytes[200] ^ 1))).rejects.toThrow('damaged');
  await expect(open(bytes.with('oddcell profile '.length, '9'.charCodeAt(0)))).rejects.toThrow(
    'newer version',
  );
  await expect(open('City,State\n')).rejects.toThrow('not an Oddcell profile');
});

test('a fix made wherever a value occurred is safe next month, and one with a condition is not', () => {
  const { findings } = nextMonth(
    placesProfile(),
    ['City', 'State', 'Sales'],
    [
      ['Rneo', 'NV', '1'],
      ['Bend', 'WA', '1'],
    ],
  );
  expect(findings.cells.map(isSafe)).toEqual([true, false]);
});

test('a one-off edit stays one', () => {
  const rows = [
    ['Ann King', 'pending'],
    ['Bo Li', 'pending'],
    ['Cy Fox', 'pending'],
    ['Di Ito', 'pending'],
  ];
  const review = reviewOf(['Name', 'Status'], rows, {}, { 0: [1], 1: [0] });
  decide(review, { type: 'cell', row: 0, column: 0 }, { type: 'edit', text: 'Ann Lopez' });
  for (const row of [0, 1, 2])
    decide(review, { type: 'cell', row, column: 1 }, { type: 'edit', text: 'shipped' });
  expect(nextMonth(profileOf(review), ['Name', 'Status'], rows).findings.cells).toEqual([]);
});

test('a renamed column is known by its values, unless two could be it', () => {
  const rows = [['Rneo', 'NV', '70'], ...Array(9).fill(['Yuma', 'AZ', '70'])];
  expect(fixesIn(nextMonth(placesProfile(), ['Town', 'State', 'Sales'], rows).findings)).toEqual([
    [0, 0, 'Reno'],
  ]);
  const { table } = reviewOf(['From', 'To', 'Sales'], [['Yuma', 'Bend', '70']]);
  expect(fitProfile(placesProfile(), table).matches).toEqual([-1, -1, 2]);
});
