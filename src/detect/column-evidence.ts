// What is known of every cell of a column, laid out by the rows of the user's table, for learning from decisions.
import type { ColumnScores } from '../model/outputs';
import { clamp, FAINT, sigmoid, type Claims } from './claim';
import { ROW_CHECKS, VALUE_CHECKS, type Case } from './evidence';
import type { ColumnEvidence } from './findings';
import type { Subject } from './subject';
import { UNSUSPECTED } from './verdict';

/** Below this the keys' choice is not worth passing on. */
const LEAST_CONFIDENCE = 0.4;

/** `firstOf` gives, for each of the user's rows, the first row of the subject that equals it. */
export function evidenceOf(
  subject: Subject,
  found: Case,
  column: number,
  firstOf: Uint32Array,
  odds: Float32Array,
  network?: ColumnScores,
): ColumnEvidence {
  const { values, role } = subject.columns[column];
  const codes = subject.columns[column].codes.subarray(subject.trustedRows);
  const { length } = codes;
  const silent = new Uint8Array(length);
  const signalOf = (claims: Claims, keyCount: number, keyOfRow: Uint32Array): Uint8Array => {
    if (claims.size === 0) return silent;
    const levels = new Uint8Array(keyCount);
    for (const [key, claim] of claims) levels[key] = clamp(32 * (claim.odds - FAINT), 0, 255);
    const signal = new Uint8Array(length);
    for (let row = 0; row < length; row++) if (levels[keyOfRow[row]] > 0) signal[row] = levels[keyOfRow[row]];
    return signal;
  };
  const signals: Record<string, Uint8Array> = {};
  for (const check of VALUE_CHECKS) signals[check] = signalOf(found.onValues[check], values.length, codes);
  for (const check of ROW_CHECKS) signals[check] = signalOf(found.onRows[check], subject.rowCount, firstOf);
  signals.surprise = network ? silent.map((_, row) => Math.min(255, 25 * network.surprise[row])) : silent;

  // Higher codes than the user's rows have belong to the trusted file alone.
  let highestCode = 0;
  for (let row = 0; row < length; row++) highestCode = Math.max(highestCode, codes[row]);
  const scores = new Float32Array(length).fill(sigmoid(UNSUSPECTED));
  const expected = new Int32Array(length).fill(-1);
  for (let row = 0; row < length; row++) {
    const first = firstOf[row];
    if (odds[first] !== UNSUSPECTED) scores[row] = sigmoid(odds[first]);
    const code = found.votes.expected[first];
    if (code <= highestCode && found.votes.confidence[first] >= LEAST_CONFIDENCE) expected[row] = code;
  }
  return { role, scores, signals, expected, keys: found.keys.map((key) => key.columns) };
}
