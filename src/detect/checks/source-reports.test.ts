import { expect, test } from 'vitest';
import { createRandom } from '../../random';
import { cycle, observe, times } from '../testing/observe';
import { sourceReports } from './source-reports';

test('reliable sources outweigh a crowd of poor ones', () => {
  const names = ['owner', 'wire', 'daily', 'copy', 'echo', 'mirror', 'relay', 'ticker'];
  const random = createRandom(9);
  const isMisreported = times(80, () => random() < 0.7);
  const isWrong = (row) => row % 8 >= 3 && isMisreported[row >> 3];
  const planned = times(640, (row) => {
    if (row % 8 >= 3 && random() < 0.4) return '';
    return 1000 + 7 * (row >> 3) + (row % 8 >= 3 && random() < 0.12 ? row % 8 : 0);
  });
  const actual = times(640, (row) => 5000 + 11 * (row >> 3) + (isWrong(row) ? 1 + (row % 2) : 0));
  const seen = observe(
    sourceReports,
    { source: cycle(640, names), item: times(640, (row) => `item-${row >> 3}`), planned, actual },
    'actual',
  );
  expect(seen.map(({ row }) => row)).toEqual(times(640, (row) => row).filter(isWrong));
});
