import { expect, test } from 'vitest';
import { observe, scattered } from '../testing/observe';
import { outliers } from './outliers';

test('values beyond a gap are measured at either end, and the reason counts every row inside', () => {
  const seen = observe(outliers, {
    salary: [...scattered(60, 400, 300).map((each) => 100 * each), 99_999, 44, 5_200_000],
  });
  expect(seen).toMatchObject([
    { text: '44', measured: { isLow: true } },
    { text: '5200000', reason: expect.stringMatching(/^61 of 63 /) },
  ]);
  expect(Math.min(...seen.map(({ measured }) => measured.logGap))).toBeGreaterThan(5);
});

test('a row that is extreme in another column too is told from a lone slip', () => {
  const people = [...scattered(60, 100, 100), 9000];
  const companion = (last) =>
    observe(outliers, { people, homes: [...scattered(60, 40, 50, 2), last] })[0].measured.companion;
  expect(companion(4000)).toBeCloseTo(1);
  expect(companion(65)).toBeGreaterThan(15);
});
