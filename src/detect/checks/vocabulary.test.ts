import { expect, test } from 'vitest';
import { cycle, observe } from '../testing/observe';
import { vocabulary } from './vocabulary';

test('among countries, one that is none is observed with the nearest name', () => {
  const country = [
    'France',
    'Peru',
    'USA',
    'Japan',
    'Ivory Coast',
    'Kenya',
    'Norway',
    'Chile',
    'Liechstein',
    'Boston',
  ];
  expect(observe(vocabulary, { country })).toMatchObject([
    { text: 'Liechstein', fix: 'Liechtenstein' },
    { text: 'Boston', fix: undefined },
  ]);
});

test('a few two-letter codes are not taken for countries', () => {
  expect(observe(vocabulary, { league: [...cycle(40, ['AL', 'NL']), 'XQ'] })).toEqual([]);
});
