// What is known of every cell of a column, laid out by the rows of the user's table, for learning from decisions.
import { sigmoid } from './claim';
import type { Case } from './case';
import type { ColumnEvidence } from './findings';
import type { Votes } from './rows/votes';
import type { Subject } from './subject';
import { UNSUSPECTED } from './verdict';

/** Below this the keys' choice is not worth passing on. */
const LEAST_CONFIDENCE = 0.4;

/** `ColumnEvidence.expected`, or nothing where the keys expect nothing. */
export function expectedCodes(subject: Subject, column: number, votes: Votes): Int32Array | undefined {
  const { trustedRows, firstRows, kindOfRow } = subject;
  const codes = subject.columns[column].codes.subarray(trustedRows);
  // Higher codes than the user's rows have belong to the trusted file alone.
  let highestCode = 0;
  for (let row = 0; row < codes.length; row++) highestCode = Math.max(highestCode, codes[row]);
  let expected: Int32Array | undefined;
  for (let row = 0; row < codes.length; row++) {
    const first = firstRows[kindOfRow[trustedRows + row]];
    const code = votes.expected[first];
    if (code <= highestCode && votes.confidence[first] >= LEAST_CONFIDENCE)
      (expected ??= new Int32Array(codes.length).fill(-1))[row] = code;
  }
  return expected;
}

/** Turns `odds` into the scores, in place. */
export function evidenceOf(
  subject: Subject,
  found: Case,
  column: number,
  odds: Float32Array,
): ColumnEvidence {
  const scores = subject.trustedRows > 0 ? odds.slice(subject.trustedRows) : odds;
  const usual = sigmoid(UNSUSPECTED);
  for (let row = 0; row < scores.length; row++)
    scores[row] = scores[row] === UNSUSPECTED ? usual : sigmoid(scores[row]);
  const keys = found.keys.map((key) => key.columns);
  return { role: subject.columns[column].role, scores, expected: found.expected, keys };
}
