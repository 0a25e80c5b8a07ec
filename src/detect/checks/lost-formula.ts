// A typed value in a column that one formula fills, which is a plain fault: it no longer follows its inputs.
import { count } from '../../format-count';
import { bestOf } from '../../math';
import { defineCheck } from '../check';

const FEWEST_FORMULAS = 5;
/** Where more of a column is typed, people mean to type there. */
const MOST_TYPED = 0.2;

export const lostFormula = defineCheck({
  name: 'lost-formula',
  scope: 'row',
  measurements: {},
  *measure({ columns, trustedRows, rowCount }, column) {
    const { stored, values, codes } = columns[column];
    if (!stored?.formulas) return;
    const { distinct, codes: formulaOf } = stored.formulas;
    const uses = new Uint32Array(distinct.length);
    const typed: number[] = [];
    for (let row = trustedRows; row < rowCount; row++) {
      if (formulaOf[row] > 0) uses[formulaOf[row]]++;
      else if (values[codes[row]] !== '') typed.push(row);
    }
    const usual = bestOf(uses.keys(), (code) => uses[code])!;
    const others = uses.reduce((sum, each) => sum + each, typed.length) - uses[usual];
    if (uses[usual] < FEWEST_FORMULAS || others > MOST_TYPED * (others + uses[usual])) return;
    // A formula that reads other rows, as a running balance does, needs typed values to start from.
    const readsOtherRows = distinct[usual]!.pieces.some((piece) => typeof piece === 'number' && piece !== 0);
    const [first, last] = [formulaOf.indexOf(usual), formulaOf.lastIndexOf(usual)];
    const reason = (): string =>
      `This is a typed value, where ${count(uses[usual])} cells of the column hold one formula. It will not change when they do.`;
    for (const row of typed) {
      if (!readsOtherRows || (row > first && row < last))
        yield { at: row, kind: 'lost-formula', measured: {}, reason };
    }
  },
});
