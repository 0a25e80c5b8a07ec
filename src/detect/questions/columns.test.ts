import { expect, test } from 'vitest';
import { contextOf, cycle, times } from '../testing/observe';
import { askAboutColumn } from './columns';

const ask = (cells) => askAboutColumn(contextOf({ cells }), 0);

test('the common variants of a value are one question, and the commonest stands', () => {
  expect(
    ask(cycle(80, ['USA', 'USA', 'USA', 'United States', 'United States', 'usa', 'US', 'Canada'])),
  ).toMatchObject([
    {
      kind: 'variant',
      reason: '40 of 80 cells spell a value in another way than most do, such as “United States” for “USA”.',
      changes: [
        ['United States', 'USA'],
        ['usa', 'USA'],
        ['US', 'USA'],
      ],
    },
  ]);
});

test('values that differ by a sign, or by a case that matters, are no variants', () => {
  expect(ask(cycle(90, ['A', 'A', 'A-', 'A+', 'a', 'SBc', 'SBc', 'Sbc', '1-2', '12']))).toEqual([]);
});

test('a second date format is one question, with its change', () => {
  const [{ changes }] = ask(
    times(60, (row) => (row % 5 ? `2024-03-${10 + (row % 20)}` : `04/${13 + row / 5}/2024`)),
  );
  expect(changes).toHaveLength(12);
  expect(changes[0]).toEqual(['04/13/2024', '2024-04-13']);
});

test('so are serial numbers, even where they are half of the column', () => {
  const [{ changes }] = ask(times(40, (row) => (row % 2 ? `01/${10 + (row % 20)}/2023` : 44_957 + row)));
  expect(changes[0]).toEqual(['44957', '01/31/2023']);
});

test('one unit on most of a column is a question, and two units are none', () => {
  expect(ask(cycle(30, ['12.0 oz', '16 ounces']))).toMatchObject([
    {
      changes: [
        ['12.0 oz', '12'],
        ['16 ounces', '16'],
      ],
    },
  ]);
  expect(ask(cycle(30, ['12.0 oz', '16 ml']))).toEqual([]);
});
