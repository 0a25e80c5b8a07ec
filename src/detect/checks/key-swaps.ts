// Two cells of a row that changed places: the rows that share their keys expect each to hold the other's text.
import { cellText } from '../../table/table';
import { memoise } from '../../memoise';
import { defineCheck } from '../check';
import type { RowContext } from '../context/row-context';
import { columnName, quote } from '../wording';

/** By column: each row in which it changed places, and with which column. */
const swapsOf = memoise((context: RowContext): Map<number, number>[] => {
  const { columns, votes } = context;
  const swaps = columns.map(() => new Map<number, number>());
  const keyed = [...columns.keys()].filter((column) => votes[column].violations.size > 0);
  const expecting = new Map<string, number>();
  for (const row of context.firstRows) {
    if (expecting.size > 0) expecting.clear();
    for (const column of keyed) {
      if (votes[column].expected[row] < 0) continue;
      const expected = columns[column].values[votes[column].expected[row]];
      const text = cellText(context, row, column);
      const other = expecting.get(`${text}\n${expected}`);
      expecting.set(`${expected}\n${text}`, column);
      if (other === undefined) continue;
      swaps[column].set(row, other);
      swaps[other].set(row, column);
    }
  }
  return swaps;
});

export const keySwaps = defineCheck({
  name: 'key-swaps',
  scope: 'record',
  measurements: {
    /** Of the keys that expect this cell's value and the other's. */
    confidence: 1,
    otherConfidence: 1,
    /** The share of the column that holds the expected value. Common values change places by chance. */
    expectedShare: -1,
  },
  *measure(context: RowContext, column) {
    const { counts, filled } = context.columns[column];
    const { confidence, expected } = context.votes[column];
    for (const [row, other] of swapsOf(context)[column]) {
      const text = cellText(context, row, other);
      yield {
        at: row,
        kind: 'misplaced',
        measured: {
          confidence: confidence[row],
          otherConfidence: context.votes[other].confidence[row],
          expectedShare: counts[expected[row]] / filled,
        },
        reason: () =>
          `Going by like rows, this cell and ${columnName(context, other)} have changed places: ${quote(text)} belongs here.`,
        fix: { text, basis: 'moved' },
      };
    }
  },
});
