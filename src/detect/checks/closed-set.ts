// A value that the trusted file lacks, in a column whose values that file seems to list in full.
import { count } from '../../format-count';
import { sumOf } from '../../math';
import { defineCheck } from '../check';
import { standardOf } from '../context/column-profile';

const FEWEST_ROWS = 30;
/** After Good and Turing, the share of trusted rows with a value seen once is the chance that a right value is new. */
const MOST_SINGLES = 0.005;
/** A new value that this many rows hold is more likely a new category than a slip. */
const RECURRENT = 5;

export const closedSet = defineCheck({
  name: 'closed-set',
  scope: 'value',
  measurements: {},
  *measure({ columns }, column) {
    const { trusted, present, counts, role } = columns[column];
    const standard = standardOf(columns[column]);
    if (!trusted || role !== 'category' || standard === columns[column] || standard.filled < FEWEST_ROWS)
      return;
    if (sumOf(standard.present, (code) => trusted[code] === 1) > MOST_SINGLES * standard.filled) return;
    const reason = (): string =>
      `The ${count(standard.filled)} trusted cells hold ${count(standard.present.length)} different values, and this is none of them.`;
    for (const code of present) {
      if (trusted[code] === 0)
        yield {
          at: code,
          kind: counts[code] >= RECURRENT ? 'new-value' : 'unexpected',
          measured: {},
          reason,
        };
    }
  },
});
