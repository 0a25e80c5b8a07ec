import { expect, test } from 'vitest';
import { contextOf, cycle, observeIn, times } from '../testing/observe';
import { network } from './network';

test('only a firm objection or an uneasy discriminator makes a candidate', () => {
  const context = contextOf({ pet: cycle(40, ['cat', 'dog']), id: times(40, String) });
  const scores = {
    candidates: ['cat', 'dog'],
    distance: new Float32Array(40).fill(1),
    misfit: new Float32Array(40).fill(0.1).with(9, 0.9),
    best: Int16Array.from(cycle(40, [0, 1]))
      .with(4, 1)
      .with(6, 1),
    bestProbability: new Float32Array(40).fill(0.9).with(6, 0.5),
  };
  const outputs = { scores: [scores], hidden: [new Uint8Array(40)] };
  expect(observeIn(network, { ...context, network: outputs }, 'pet')).toMatchObject([
    { row: 4, fix: 'dog', reason: 'From the rest of this row the model expects “dog”.' },
    { row: 9, fix: undefined },
  ]);
});
