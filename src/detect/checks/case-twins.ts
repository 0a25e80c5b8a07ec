// A value that the column mostly writes in another case, which is a plain fault. A common one is a question instead.
import { defineCheck } from '../check';
import { caseMatters, isMixedCase, isSlipOfCase, preferredCase } from '../measure/spellings';
import { tidySpace } from '../measure/text-damage';
import { compareCounts } from '../wording';

export const caseTwins = defineCheck({
  name: 'case-twins',
  scope: 'value',
  measurements: {},
  *measure({ columns }, column) {
    const { values, counts } = columns[column];
    for (const [code, leader] of preferredCase(columns[column])) {
      if (!isSlipOfCase(columns[column], code, leader)) continue;
      yield {
        at: code,
        kind: 'case',
        measured: {},
        reason: () => compareCounts(values[leader], counts[leader], counts[code]),
        fix: {
          text: tidySpace(values[leader]),
          basis:
            [values[code], values[leader]].some(caseMatters) || isMixedCase(values[code])
              ? 'inferred'
              : 'same',
        },
      };
    }
  },
});
