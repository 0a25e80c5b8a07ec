// The detector's three stages: each column by itself, each cell against its row, and the network.
import type { HiddenCells } from '../model/outputs';
import { NETWORK_CHECKS, ROW_CHECKS, VALUE_CHECKS } from './checks';
import type { NetworkOutputs } from './checks/network';
import { createRowContext, type RowContext } from './context/row-context';
import type { Steps, TableContext } from './context/table-context';
import { FLAG_SCORE } from './findings';
import type { ScoredColumn } from './judge/cells';
import { doubtsFrom, emptyEvidence, gatherEvidence, type Evidence } from './judge/observations';
import type { Weights } from './judge/weights';

/** What the stages so far have found. A later stage adds to the same evidence. */
export interface Detection<Context extends TableContext = TableContext> {
  context: Context;
  evidence: Evidence[];
  weights: Weights;
}

export function* checkValues(context: TableContext, weights: Weights): Steps<Detection> {
  const evidence = emptyEvidence(context);
  yield* gatherEvidence(VALUE_CHECKS, context, weights, evidence);
  return { context, evidence, weights };
}

export function* checkRows({ context: table, evidence, weights }: Detection): Steps<Detection<RowContext>> {
  const context = yield* createRowContext(table, doubtsFrom(table, evidence));
  yield* gatherEvidence(ROW_CHECKS, context, weights, evidence);
  return { context, evidence, weights };
}

export function* checkNetwork(
  { context, evidence, weights }: Detection<RowContext>,
  network: NetworkOutputs,
): Steps<void> {
  yield* gatherEvidence(NETWORK_CHECKS, { ...context, network }, weights, evidence);
}

/** The cells of the user's table that the network should not learn from. */
export function suspectCells({ trustedRows }: TableContext, scored: ScoredColumn[]): HiddenCells {
  return scored.map(({ scores }) => {
    const suspected = new Uint8Array(scores.length - trustedRows);
    for (let row = 0; row < suspected.length; row++)
      if (scores[trustedRows + row] >= FLAG_SCORE) suspected[row] = 1;
    return suspected;
  });
}
