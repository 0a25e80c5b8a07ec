import { expect, test } from 'vitest';
import { cycle, observe } from '../testing/observe';
import { misplaced } from './misplaced';

test('a value is traced to its home, unless the two columns hold the same things', () => {
  const state = cycle(41, ['WA', 'OR']);
  expect(observe(misplaced, { city: [...cycle(40, ['Kent', 'Bend']), 'WA'], state })).toMatchObject([
    { text: 'WA', reason: '“WA” belongs in state, where it is in 21 rows.' },
  ]);
  expect(observe(misplaced, { from: [...cycle(40, ['OR']), 'WA'], state })).toEqual([]);
});
