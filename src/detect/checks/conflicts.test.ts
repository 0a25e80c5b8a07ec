import { expect, test } from 'vitest';
import { cycle, observe, scattered, times } from '../testing/observe';
import { conflicts } from './conflicts';

test('the lone version of a repeated record is offered the other', () => {
  const [a, b, c, d, e] = times(5, (seed) => cycle(90, scattered(30, 100, 900, seed)));
  expect(observe(conflicts, { a: a.with(64, 7), b, c, d, e })).toMatchObject([
    { row: 64, fix: `${a[64]}`, measured: { copiesLead: 2 } },
  ]);
});
