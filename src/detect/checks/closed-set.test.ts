import { expect, test } from 'vitest';
import { contextOf, cycle, observeIn, times } from '../testing/observe';
import { closedSet } from './closed-set';

const trusted = { status: cycle(90, ['open', 'paid', 'sent']), name: times(90, (row) => `name ${row}`) };
const own = { status: ['open', 'lost', ...cycle(6, ['held'])], name: times(8, (row) => `other ${row}`) };

test('every value that a closed trusted column lacks is observed, however often it comes', () => {
  expect(observeIn(closedSet, contextOf(own, trusted), 'status')).toMatchObject([
    { text: 'lost', kind: 'unexpected' },
    { text: 'held', kind: 'new-value' },
  ]);
});

test('an open column may bring new values', () => {
  expect(observeIn(closedSet, contextOf(own, trusted), 'name')).toEqual([]);
});
