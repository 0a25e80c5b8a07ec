import { expect, test } from 'vitest';
import { observe, scattered, times } from '../testing/observe';
import { domain } from './domain';

test('a header gives a range only where the values agree', () => {
  const degrees = [...scattered(30, 30, 20), -121];
  expect(observe(domain, { startLat: degrees })).toMatchObject([
    { text: '-121', reason: expect.stringContaining('latitude') },
  ]);
  expect(observe(domain, { level: degrees })).toEqual([]);
  expect(observe(domain, { lat: scattered(30, 0, 500) })).toEqual([]);
});

test('email addresses and check digits show themselves', () => {
  const contact = [...times(12, (row) => `user${row}@example.org`), 'user@example'];
  expect(observe(domain, { contact })).toMatchObject([{ text: 'user@example' }]);
  const code = times(12, (row) => `${400 + 100 * (row % 4)}${'0'.repeat(6)}${Math.floor(row / 4)}00`).map(
    (start) =>
      start + ((10 - ([...start].reduce((sum, digit, at) => sum + digit * (at % 2 ? 3 : 1), 0) % 10)) % 10),
  );
  expect(observe(domain, { code: [...code, '4000000000001'] })).toMatchObject([{ text: '4000000000001' }]);
});
