import { expect, test } from 'vitest';
import { decide } from './decide';
import { inspect } from './inspect';
import { finding, reviewOf } from './testing/reviews';

const where = (value) => ({ conditions: [{ column: 1, value }] });

test.each([
  ['kind', { kind: 'case' }],
  ['suggestions', { suggestions: ['Reno', 'Rome'] }],
  ['conditions', where('OR')],
  ['safe fix', { safeFix: 'Reno' }],
  ['score for the fix', { fixScore: 0.7 }],
  ['remembered', { remembered: true }],
])('findings with one text and one reason keep their own %s', (_, difference) => {
  const cells = [
    finding(0, 0, 'Reno', where('NV')),
    finding(1, 0, 'Reno', { ...where('NV'), ...difference }),
  ];
  const review = reviewOf(
    ['City', 'State'],
    [
      ['Rneo', 'NV'],
      ['Rneo', 'OR'],
    ],
    { cells },
  );
  expect(review.suspects[0].explain(1)).toMatchObject(difference);
});

test('findings with one reason and different texts each get their own rewrite', () => {
  const texts = ['1%', '2%', '3%', '4%'];
  const cells = texts.map((_, row) => finding(row, 0));
  const review = reviewOf(
    ['Share'],
    texts.map((text) => [text]),
    { cells },
  );
  decide(review, { type: 'cell', row: 0, column: 0 }, { type: 'edit', text: '1' });
  expect([1, 2, 3].map((row) => inspect(review, { row, column: 0 }).suggestions)).toEqual([
    ['2'],
    ['3'],
    ['4'],
  ]);
});
