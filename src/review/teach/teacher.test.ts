import { expect, test, vi } from 'vitest';
import { placesReview } from '../testing/reviews';
import { maskOf } from './teacher';

test('masks are kept by their own size, and those unused for longest go first', () => {
  const { teacher } = placesReview();
  teacher.table = { ...teacher.table, rowCount: 1_000_000 };
  const [used, unused] = [vi.fn(() => true), vi.fn(() => true)];
  const cities = teacher.table.columns[0].values.length;
  const fill = (from, to) => {
    for (let id = from; id < to; id++) {
      maskOf(teacher, 0, `filler ${id}`, () => false);
      maskOf(teacher, 0, 'used', used);
    }
    maskOf(teacher, 0, 'unused', unused);
  };
  fill(0, 1);
  fill(1, 1000);
  expect(unused).toHaveBeenCalledTimes(cities);
  fill(1000, 22_000);
  expect(unused).toHaveBeenCalledTimes(2 * cities);
  expect(used).toHaveBeenCalledTimes(cities);
});
