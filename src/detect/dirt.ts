// How dirty each column is likely to be. Carelessness is a trait of the table, so columns borrow from each other.

/** Mixes each column's own rate of plain errors with that of the table's middling columns. */
export function blendRates(rates: number[]): number[] {
  const middle = rates
    .toSorted((a, b) => a - b)
    .slice(Math.floor(rates.length / 4), Math.ceil((3 * rates.length) / 4));
  const typical = middle.reduce((sum, rate) => sum + rate, 0) / middle.length;
  return rates.map((rate) => 0.25 * Math.min(rate, 0.02 + 4 * typical) + 0.75 * typical);
}
