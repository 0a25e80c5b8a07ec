import fc from 'fast-check';
import { expect, test } from 'vitest';
import { inferRewrites } from './infer';
import { applyRewrite } from './rewrite';

function rewritten(corrections, text) {
  const [best] = inferRewrites(corrections);
  return best && applyRewrite(best.rewrite, text);
}

test.each([
  ['12.0 oz', '12', '19.2 OZ.', '19.2'],
  ['12.0 oz', '12', '16.0 ounce', '16'],
  ['$12.75', '12.75', '$1,008.50', '1008.50'],
  ['253,693', '253693', '1,204,000', '1204000'],
  ['1.234,5', '1234.5', '7,25', '7.25'],
  ['0.05%', '0.05', '0.057999999999999996%', '0.058'],
  ['Reno NV', 'Reno', 'San Diego CA', 'San Diego'],
  ['25/12/2020', '2020-12-25', '3/1/2021', '2021-01-03'],
  ['Oct 11, 1991', '11 October 1991', 'Aug 7, 2015', '7 August 2015'],
  ['1 hr. 50 min.', '110 min', '2 hr. 5 min.', '125 min'],
  ['Smith, Jane', 'Jane Smith', 'Ito, Ken', 'Ken Ito'],
  ['(206) 555-0100', '206-555-0100', '(425) 555-0199', '425-555-0199'],
  ['1730', '01730', '501', '00501'],
  ['NEW YORK', 'New York', 'LOS ANGELES', 'Los Angeles'],
  [' Bend ', 'Bend', 'La  Pine ', 'La Pine'],
  ['12 Main St', '12 Main Street', '9 Elm St', '9 Elm Street'],
  ['12', '12 kg', '7', '7 kg'],
  ['a_b_c', 'a b c', 'x_y', 'x y'],
])('from “%s” to “%s”, “%s” becomes “%s”', (from, to, other, expected) => {
  expect(rewritten([[from, to]], other)).toBe(expected);
});

test.each([
  ['12 oz', '12', '1 lb'],
  ['$12.75', '12.75', '8.50'],
  ['Reno NV', 'Reno', 'San Diego'],
  ['birmxngham', 'birmingham', 'phoenix'],
  ['San Jose', 'San Jose CA', 'New York'],
  ['120', '12', '340'],
  ['12 oz', '12.5 oz', '16 oz'],
  ['98072', '98027', '98101'],
  ['#1', '1', '#see note 2'],
  ['_a', 'a', '_=SUM(A1)'],
])('from “%s” to “%s”, “%s” is left alone', (from, to, other) => {
  expect(rewritten([[from, to]], other)).toBeUndefined();
});

test('a second correction settles an order that the first left open', () => {
  const corrections = [
    ['1/1/2020', '2020-01-01'],
    ['25/3/2021', '2021-03-25'],
  ];
  expect(rewritten(corrections, '4/7/2022')).toBe('2022-07-04');
});

test.each([
  [['1200', '1.2'], ['500', '0.5'], '2750', '2.75'],
  [['xNorth', 'North'], ['xWest', 'West'], 'xEast', 'East'],
])('%j and %j together show what one alone does not', (first, second, other, expected) => {
  expect(rewritten([first], other)).toBeUndefined();
  expect(rewritten([first, second], other)).toBe(expected);
});

test('whatever is typed, each rewrite makes the corrections that it claims', () => {
  const text = fc.string({ unit: fc.constantFrom(...'ab A019.,-/ é😀') });
  const property = fc.property(fc.array(fc.tuple(text, text), { maxLength: 4 }), (corrections) => {
    for (const { rewrite, made } of inferRewrites(corrections)) {
      const stored = JSON.parse(JSON.stringify(rewrite));
      for (const [from, to] of made) expect(applyRewrite(stored, from)).toBe(to);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
