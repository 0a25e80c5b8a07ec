// Turns verdicts into findings about the user's table.
import type { ColumnScores } from '../model/outputs';
import { clamp, FAINT, logit, sigmoid } from './claim';
import { findDuplicates } from './duplicates';
import { ROW_CHECKS, VALUE_CHECKS, type Case } from './evidence';
import { LOWEST_SCORE, type CellFinding, type ColumnEvidence, type Findings } from './findings';
import { askAboutColumns } from './questions';
import type { Steps, Subject } from './subject';
import { createSuggester, type Guess } from './suggest';
import { claimsAgainst, weighClaims } from './verdict';

/** `network` holds the network's scores for the user's rows, once there are any. */
export function* report(subject: Subject, cases: Case[], network?: ColumnScores[]): Steps<Findings> {
  const { trustedRows, rowCount } = subject;
  const verdicts = weighClaims(subject, cases);
  const lowest = logit(LOWEST_SCORE);
  const cells: CellFinding[] = [];
  const evidence: ColumnEvidence[] = [];
  for (const [column, found] of cases.entries()) {
    yield;
    const odds = verdicts[column];
    const suggest = createSuggester(subject, found, column, network && guessOf(network[column], trustedRows));
    const madeFor = new Map<number, CellFinding>();
    for (let row = trustedRows; row < rowCount; row++) {
      if (odds[row] < lowest) continue;
      let finding = madeFor.get(subject.kindOfRow[row]);
      if (!finding) {
        const claims = claimsAgainst(subject, found, column, row);
        // "Rare" is the least that can be said, so any more telling claim speaks first.
        const { kind, reason, conditions } =
          claims.find((claim) => claim.kind !== 'unexpected' && claim.odds > 0) ?? claims[0];
        finding = {
          row,
          column,
          score: sigmoid(odds[row]),
          kind,
          reason,
          suggestions: suggest(row, claims),
          conditions,
        };
        madeFor.set(subject.kindOfRow[row], finding);
      }
      cells.push({ ...finding, row: row - trustedRows });
    }
    evidence.push(evidenceOf(subject, found, column, odds, network?.[column]));
  }
  cells.sort((a, b) => a.row - b.row || a.column - b.column);
  return { cells, columns: askAboutColumns(subject), ...findDuplicates(subject), evidence, notes: [] };
}

function guessOf({ candidates, best, bestProbability }: ColumnScores, trustedRows: number): Guess {
  return (row) => {
    const own = row - trustedRows;
    return best[own] < 0 ? undefined : [candidates[best[own]], bestProbability[own]];
  };
}

function evidenceOf(
  subject: Subject,
  found: Case,
  column: number,
  odds: Float32Array,
  network?: ColumnScores,
): ColumnEvidence {
  const { trustedRows, firstRows, kindOfRow } = subject;
  const { codes, values, role } = subject.columns[column];
  const length = subject.rowCount - trustedRows;
  const firstOf = kindOfRow.subarray(trustedRows).map((kind) => firstRows[kind]);
  const level = (claimOdds: number): number => clamp(32 * (claimOdds - FAINT), 0, 255);
  const spread = (levels: Uint8Array, index: Uint32Array): Uint8Array => {
    const signal = new Uint8Array(length);
    for (let row = 0; row < length; row++) signal[row] = levels[index[row]];
    return signal;
  };
  const signals: Record<string, Uint8Array> = {};
  const silent = new Uint8Array(length);
  const addSignal = (
    name: string,
    claims: Case['onRows']['votes'],
    size: number,
    index: Uint32Array,
  ): void => {
    const levels = new Uint8Array(claims.size > 0 ? size : 0);
    for (const [key, claim] of claims) levels[key] = level(claim.odds);
    signals[name] = claims.size > 0 ? spread(levels, index) : silent;
  };
  for (const check of VALUE_CHECKS)
    addSignal(check, found.onValues[check], values.length, codes.subarray(trustedRows));
  for (const check of ROW_CHECKS) addSignal(check, found.onRows[check], subject.rowCount, firstOf);
  signals.surprise = network ? silent.map((_, row) => Math.min(255, 25 * network.surprise[row])) : silent;
  // Codes past the user's own values belong to the trusted file.
  const ownValues = codes.subarray(trustedRows).reduce((most, code) => Math.max(most, code + 1), 0);
  const { expected, confidence } = found.votes;
  return {
    role,
    scores: odds.subarray(trustedRows).map(sigmoid),
    signals,
    expected: new Int32Array(length).map((_, row) => {
      const code = expected[firstOf[row]];
      return code < ownValues && confidence[firstOf[row]] >= 0.4 ? code : -1;
    }),
    keys: found.keys.map((key) => key.columns),
  };
}
