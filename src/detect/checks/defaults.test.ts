import { expect, test } from 'vitest';
import { cycle, observe, times } from '../testing/observe';
import { defaults } from './defaults';

test('a value that goes with many towns, where others go with one, is observed in each of its rows', () => {
  const town = times(400, (row) => `town ${row % 40}`);
  const zip = times(400, (row) => (row % 21 === 0 ? '01907' : 50_000 + (row % 40)));
  const seen = observe(defaults, { zip, town, id: times(400, String) });
  expect(seen.map(({ text }) => text)).toEqual(cycle(20, ['01907']));
  expect(seen[0].reason).toContain('goes with 20,');
});
