// Weighs the claims against each cell into one figure, in the light of how dirty the table shows itself to be.
import type { HiddenCells } from '../model/outputs';
import { clamp, FAINT, type Claim } from './claim';
import { blendRates } from './dirt';
import { ROW_CHECKS, VALUE_CHECKS, type Case } from './evidence';
import type { Subject } from './subject';

/** For each column and row, the log odds that the cell is wrong. */
export type Verdicts = Float32Array[];

export const UNSUSPECTED = -7;
/** The share of plainly wrong cells at which claims count as they stand. */
const ORDINARY_DIRT = 0.004;

/** Strongest first. */
export function claimsAgainst(subject: Subject, found: Case, column: number, row: number): Claim[] {
  const code = subject.columns[column].codes[row];
  const first = subject.firstRows[subject.kindOfRow[row]];
  const claims = [
    ...VALUE_CHECKS.map((check) => found.onValues[check].get(code)),
    ...ROW_CHECKS.map((check) => found.onRows[check].get(first)),
  ];
  return claims.filter((claim) => claim !== undefined).sort((a, b) => b.odds - a.odds);
}

/** The checks overlap, so a second one adds only a part of its weight. */
function combine(a: number, b: number): number {
  return Math.max(a, b) + 0.35 * clamp(Math.min(a, b) - FAINT, 0, 6);
}

function weighColumn(subject: Subject, found: Case, column: number): Float32Array {
  const { codes, values, role } = subject.columns[column];
  const odds = new Float32Array(subject.rowCount).fill(UNSUSPECTED);
  if (role === 'ignored') return odds;
  const ofValue = new Float32Array(values.length).fill(UNSUSPECTED);
  for (const check of VALUE_CHECKS) {
    for (const [code, claim] of found.onValues[check]) ofValue[code] = combine(ofValue[code], claim.odds);
  }
  for (const row of subject.firstRows) {
    const own = ofValue[codes[row]];
    // Rows that share a key can vouch for a rare value, but not for a damaged one.
    const vouched =
      own > FAINT && !found.onValues.damage.has(codes[row]) ? 0.6 * found.votes.support[row] : 0;
    odds[row] = own - vouched;
  }
  for (const check of ROW_CHECKS) {
    for (const [row, claim] of found.onRows[check]) odds[row] = combine(odds[row], claim.odds);
  }
  return odds.fill(UNSUSPECTED, 0, subject.trustedRows);
}

/** A claim that rests on another cell falls with it. */
function discountDoubtfulKeys(cases: Case[], verdicts: Verdicts): void {
  const cuts: [number, number, number][] = [];
  cases.forEach(({ onRows }, column) => {
    for (const [row, { conditions, odds }] of onRows.votes) {
      const doubt = Math.max(UNSUSPECTED, ...(conditions ?? []).map((key) => verdicts[key.column][row]));
      const own = verdicts[column][row];
      if (doubt > 0 && doubt > own - 0.5 && own < odds + 1)
        cuts.push([column, row, Math.min(own, doubt) + Math.max(0, doubt - own)]);
    }
  });
  for (const [column, row, cut] of cuts) verdicts[column][row] -= Math.max(0, cut);
}

/** A doubtful cell is likelier wrong in a column and a table that hold plain errors than in ones that hold none. */
function allowForDirt(subject: Subject, verdicts: Verdicts): void {
  const own = subject.firstRows.filter((row) => row >= subject.trustedRows);
  const rates = verdicts.map(
    (odds) => own.reduce((sum, row) => sum + Number(odds[row] >= 1), 0) / (own.length + 50),
  );
  const dirt = blendRates(rates);
  verdicts.forEach((odds, column) => {
    const shift = clamp(0.7 * Math.log((dirt[column] + 0.0005) / ORDINARY_DIRT), -1.5, 1);
    for (const row of own) if (odds[row] > UNSUSPECTED) odds[row] += shift;
  });
}

export function weighClaims(subject: Subject, cases: Case[]): Verdicts {
  const verdicts = cases.map((found, column) => weighColumn(subject, found, column));
  discountDoubtfulKeys(cases, verdicts);
  allowForDirt(subject, verdicts);
  const { firstRows, kindOfRow } = subject;
  for (const odds of firstRows.length < subject.rowCount ? verdicts : []) {
    for (let row = subject.trustedRows; row < odds.length; row++) odds[row] = odds[firstRows[kindOfRow[row]]];
  }
  return verdicts;
}

/** The cells of the user's table that the network should not learn from. */
export function suspectCells(subject: Subject, cases: Case[]): HiddenCells {
  return weighClaims(subject, cases).map((odds) =>
    new Uint8Array(odds.length - subject.trustedRows).map((_, row) =>
      Number(odds[subject.trustedRows + row] >= 0),
    ),
  );
}
