// Where several sources report on the same things: a report that the more reliable sources contradict.
import { defineCheck } from '../check';
import { strength } from '../context/keys';
import type { RowContext } from '../context/row-context';
import { citeKey } from '../measure/violations';
import { columnName } from '../wording';

export const sourceReports = defineCheck({
  name: 'source-reports',
  scope: 'record',
  measurements: {
    /** The expected value's share of the sources' weight. */
    share: 1,
    reliability: 0,
    bestReliability: 1,
    sources: 0,
    keyStrength: 0,
    isMissing: 0,
  },
  *measure(context: RowContext, column) {
    const { sources, expected, confidence } = context.votes[column];
    if (!sources) return;
    const { codes, missing } = context.columns[column];
    const { key, reliability } = sources;
    const bestReliability = Math.max(...reliability);
    const ending = `, and those from the more reliable values of ${columnName(context, sources.column)} mostly do.`;
    for (const row of context.firstRows) {
      if (expected[row] < 0) continue;
      yield {
        at: row,
        kind: missing[codes[row]] ? 'missing' : 'dependency',
        measured: {
          share: confidence[row],
          reliability: reliability[context.columns[sources.column].codes[row]],
          bestReliability,
          sources: reliability.length,
          keyStrength: strength(key),
          isMissing: missing[codes[row]],
        },
        ...citeKey(context, column, row, key, expected[row], ending),
      };
    }
  },
});
