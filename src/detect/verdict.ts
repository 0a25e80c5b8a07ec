// Weighs the claims against each cell into one figure, in the light of how dirty the table shows itself to be.
import type { HiddenCells } from '../model/outputs';
import { clamp, FAINT, SURE, type Claim } from './claim';
import { blendRates } from './dirt';
import { ROW_CHECKS, VALUE_CHECKS, type Case } from './case';
import { countWhere, rowsWhere } from './rows/groups';
import type { Steps, Subject } from './subject';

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

/** Where errors bunch in rows, as when records come from another system, a doubtful cell in such a row is likelier wrong. */
function allowForOddRows(subject: Subject, verdicts: Verdicts): void {
  const { firstRows } = subject;
  const faults = new Uint16Array(subject.rowCount);
  for (const odds of verdicts) for (const row of firstRows) faults[row] += Number(odds[row] >= SURE);
  const mean = faults.reduce((sum, count) => sum + count, 0) / firstRows.length;
  const odd = rowsWhere(firstRows, (row) => faults[row] >= 3);
  const byChance = firstRows.length * (1 - Math.exp(-mean) * (1 + mean + mean ** 2 / 2));
  const lift = Math.log((odd.length + 1) / (byChance + 3));
  if (lift < 1) return;
  for (const odds of verdicts) {
    const doubtful = (row: number): boolean => odds[row] > UNSUSPECTED;
    const usually = countWhere(firstRows, doubtful) / firstRows.length;
    const here = odd.filter(doubtful);
    const boost = clamp(1.5 * Math.log(here.length / odd.length / usually), 0, 4);
    for (const row of here) odds[row] += boost;
  }
}

/** A doubtful cell is likelier wrong in a column and a table that hold plain errors than in ones that hold none. */
function allowForDirt(subject: Subject, verdicts: Verdicts): void {
  const own = rowsWhere(subject.firstRows, (row) => row >= subject.trustedRows);
  const rates = verdicts.map((odds) => countWhere(own, (row) => odds[row] >= 1) / (own.length + 50));
  const dirt = blendRates(rates);
  verdicts.forEach((odds, column) => {
    const shift = clamp(0.7 * Math.log((dirt[column] + 0.0005) / ORDINARY_DIRT), -1.5, 1);
    for (const row of own) if (odds[row] > UNSUSPECTED) odds[row] += shift;
  });
}

export function* weighClaims(subject: Subject, cases: Case[]): Steps<Verdicts> {
  const verdicts: Verdicts = [];
  for (const [column, found] of cases.entries()) {
    verdicts.push(weighColumn(subject, found, column));
    yield;
  }
  allowForOddRows(subject, verdicts);
  yield;
  allowForDirt(subject, verdicts);
  const { firstRows, kindOfRow } = subject;
  for (const odds of firstRows.length < subject.rowCount ? verdicts : []) {
    for (let row = subject.trustedRows; row < odds.length; row++) odds[row] = odds[firstRows[kindOfRow[row]]];
  }
  return verdicts;
}

/** The cells of the user's table that the network should not learn from. */
export function suspectCells({ trustedRows }: Subject, verdicts: Verdicts): HiddenCells {
  return verdicts.map((odds) => {
    const suspected = new Uint8Array(odds.length - trustedRows);
    for (let row = 0; row < suspected.length; row++) if (odds[trustedRows + row] >= 0) suspected[row] = 1;
    return suspected;
  });
}
