import { expect, test } from 'vitest';
import { cycle, observe, times } from '../testing/observe';
import { pattern } from './pattern';

test('a code with other marks keeps its sign and digits', () => {
  const angle = [...times(30, (row) => `+${10 + row}:34:38.8`), '-69:34.38.8'];
  expect(observe(pattern, { angle })).toMatchObject([
    { fix: '-69:34:38.8', reason: expect.stringMatching(/^30 of 31 /) },
  ]);
});

test('a second pattern that another column explains is measured as such', () => {
  const code = times(100, (row) => (row % 10 === 0 ? `X-${row}-B` : `X-${row}`));
  const explained = (kind) => observe(pattern, { code, kind })[0].measured.explained;
  expect(explained(times(100, (row) => (row % 10 === 0 ? 'part' : 'whole')))).toBeGreaterThan(0.5);
  expect(explained(cycle(100, ['a', 'b', 'c']))).toBeLessThan(0.1);
});
