import { expect, test } from 'vitest';
import { cycle, observe } from '../testing/observe';
import { spacing } from './spacing';

test('stray space is trimmed, and a no-break space is named', () => {
  expect(
    observe(spacing, { town: [...cycle(40, ['Reno', 'Mill Lane']), 'Reno ', 'Mill\u00a0Lane'] }),
  ).toMatchObject([{ fix: 'Reno' }, { fix: 'Mill Lane', reason: expect.stringContaining('no-break') }]);
});

test('padding that much of a column has is left to a question', () => {
  expect(observe(spacing, { town: cycle(40, ['Reno', 'Bend ']) })).toEqual([]);
});
