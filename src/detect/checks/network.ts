// What SAT-GAN says of a cell: that the rest of its row points firmly to another value, or that it does not fit.
import { fitIndicator, indicate } from '../../model/indicator';
import type { ColumnScores, HiddenCells } from '../../model/outputs';
import { defineCheck } from '../check';
import { countWhere, rowsWhere } from '../context/groups';
import type { RowContext } from '../context/row-context';
import { quote } from '../wording';

export interface NetworkOutputs {
  /** By column, for the user's rows. */
  scores: ColumnScores[];
  hidden: HiddenCells;
  /** For trusted rows that the network did not learn from. */
  heldOut?: ColumnScores[];
}

export interface NetworkContext extends RowContext {
  readonly network: NetworkOutputs;
}

const MOST_CLEAN_CELLS = 20_000;
/** From here up the network is firm about its best value, or uneasy about the cell's. */
const FIRM = 0.6;
const UNEASY = 0.6;

export const network = defineCheck({
  name: 'network',
  scope: 'record',
  measurements: {
    /** The probability of another value, or 0 where it expects the cell's own; and that value's share of the column. */
    objection: 1,
    expectedShare: 0,
    misfit: 1,
    /** From the one-class SVM: above 0 the cell is outside its boundary. */
    indicator: 1,
    /** The share of its firm guesses about unsuspected cells that are wrong. On rows unlike those it learned, many are. */
    mistakes: -1,
    firmShare: 1,
    support: -1,
    keysAgree: 1,
    doubt: 1,
  },
  *measure(context: NetworkContext, column) {
    const { trustedRows, network: outputs } = context;
    const { codes, values, counts, filled, missing } = context.columns[column];
    const { candidates, distance, best, bestProbability, misfit } = outputs.scores[column];
    const { support, expected } = context.votes[column];
    const suspected = outputs.hidden[column];
    // The network counts rows from the user's first.
    const rows = rowsWhere(context.firstRows, (row) => row >= trustedRows && !missing[codes[row]]).map(
      (row) => row - trustedRows,
    );
    const objects = (row: number): boolean =>
      best[row] >= 0 && candidates[best[row]] !== values[codes[trustedRows + row]];
    const found = rowsWhere(
      rows,
      (row) => misfit[row] >= UNEASY || (bestProbability[row] >= FIRM && objects(row)),
    );
    if (found.length === 0) return;
    const unsuspected = rowsWhere(rows, (row) => !suspected[row]);
    const clean = Array.from(unsuspected.subarray(0, MOST_CLEAN_CELLS), (row) => distance[row]);
    const indicator = fitIndicator(outputs.heldOut?.[column].distance ?? clean);
    const firm = rowsWhere(unsuspected, (row) => bestProbability[row] >= FIRM);
    const mistakes = (countWhere(firm, objects) + 1) / (firm.length + 2);
    const shares = new Map(candidates.map((text) => [text, 0]));
    values.forEach((text, code) => shares.has(text) && shares.set(text, counts[code] / filled));
    for (const own of found) {
      const row = trustedRows + own;
      const text = objects(own) ? candidates[best[own]] : undefined;
      const isFirm = text !== undefined && bestProbability[own] >= FIRM;
      yield {
        at: row,
        kind: isFirm ? 'dependency' : 'unexpected',
        measured: {
          objection: text === undefined ? 0 : bestProbability[own],
          expectedShare: shares.get(text ?? '') ?? 0,
          misfit: misfit[own],
          indicator: indicate(indicator, distance[own]),
          mistakes,
          firmShare: firm.length / rows.length,
          support: support[row],
          keysAgree: text !== undefined && values[expected[row]] === text,
          doubt: context.doubt(column, row),
        },
        reason: () =>
          isFirm
            ? `From the rest of this row the model expects ${quote(text)}.`
            : 'The model finds that this value does not fit the rest of its row.',
        fix: isFirm ? { text, basis: 'respelt' } : undefined,
      };
    }
  },
});
