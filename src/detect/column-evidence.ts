// What is known of every cell of a column, laid out by the rows of the user's table, for learning from decisions.
import { sigmoid } from './claim';
import type { Case } from './case';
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
): ColumnEvidence {
  const { role } = subject.columns[column];
  const codes = subject.columns[column].codes.subarray(subject.trustedRows);
  const { length } = codes;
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
  return { role, scores, expected, keys: found.keys.map((key) => key.columns) };
}
