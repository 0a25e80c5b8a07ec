import { expect, test } from 'vitest';
import { cycle, observe } from '../testing/observe';
import { spills } from './spills';

test('a value typed into its neighbour is moved back', () => {
  const columns = {
    city: [...cycle(20, ['Reno', 'Bend']), 'Las Vegas, NV'],
    state: [...cycle(20, ['NV', 'OR']), ''],
  };
  expect(observe(spills, columns, 'city')).toMatchObject([{ row: 20, fix: 'Las Vegas' }]);
  expect(observe(spills, columns, 'state')).toMatchObject([{ row: 20, fix: 'NV' }]);
});
