// How dirty each column is likely to be. Carelessness is a trait of the table, so columns borrow from each other.
import { valuesFrom, type Case } from './case';
import type { Subject } from './subject';

/** For each column, the share of wrong cells to expect, going by the faults of values alone. */
export function estimateDirt({ columns, rowCount, trustedRows }: Subject, cases: Case[]): number[] {
  // One value that fills many rows is one decision, and says little about how careful the rest is.
  const mostForOne = 0.005 * rowCount + 1;
  const rates = columns.map(({ counts }, column) => {
    const wrong = [...valuesFrom(cases[column], 0)].reduce(
      (sum, code) => sum + Math.min(counts[code], mostForOne),
      0,
    );
    return wrong / (rowCount - trustedRows + 50);
  });
  return blendRates(rates);
}

/** Mixes each column's own rate of plain errors with that of the table's middling columns. */
export function blendRates(rates: number[]): number[] {
  const middle = rates
    .toSorted((a, b) => a - b)
    .slice(Math.floor(rates.length / 4), Math.ceil((3 * rates.length) / 4));
  const typical = middle.reduce((sum, rate) => sum + rate, 0) / middle.length;
  return rates.map((rate) => 0.25 * Math.min(rate, 0.02 + 4 * typical) + 0.75 * typical);
}
