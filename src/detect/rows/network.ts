// What SAT-GAN says against each cell: a value that the rest of its row makes far less likely than it is at large.
import { fitIndicator, indicate } from '../../model/indicator';
import type { ColumnScores } from '../../model/outputs';
import { addClaim, FAINT, logit, type Claims } from '../claim';
import type { Subject } from '../subject';
import { quote } from '../wording';

/** The paper's reconstruction distance, with the softmax's surprise added. */
function distanceOf({ distance, surprise, shapeSurprise }: ColumnScores, row: number): number {
  return distance[row] + surprise[row] + shapeSurprise[row];
}

/**
 * `scores` covers the user's rows. `heldOut` covers trusted rows that the network did not learn from; without it the
 * indicator is fitted on the cells that are not `suspected`.
 */
export function checkNetwork(
  subject: Subject,
  column: number,
  scores: ColumnScores,
  suspected: Uint8Array,
  heldOut?: ColumnScores,
): Claims {
  const claims: Claims = new Map();
  const { trustedRows } = subject;
  const { codes, counts, values, missing, filled } = subject.columns[column];
  const { candidates, other, surprise, best, bestProbability } = scores;
  if (candidates.length === 0) return claims;
  const rows = subject.firstRows
    .filter((row) => row >= trustedRows && !missing[codes[row]])
    .map((row) => row - trustedRows);
  const clean = heldOut
    ? heldOut.distance.map((_, row) => distanceOf(heldOut, row))
    : Float32Array.from(rows.filter((row) => !suspected[row]).subarray(0, 20_000), (row) =>
        distanceOf(scores, row),
      );
  const indicator = fitIndicator(clean);
  const named = rows.filter((row) => !other[row]);
  // A value that came from elsewhere in the column is as likely in any row; a right one is likelier in its own.
  const lifts = Float64Array.from(
    named,
    (row) => (Math.exp(-surprise[row]) * filled) / counts[codes[trustedRows + row]],
  );
  let errorRate = 0.01;
  for (let round = 0; round < 10; round++) {
    const wrong = lifts.reduce((sum, lift) => sum + errorRate / (errorRate + (1 - errorRate) * lift), 0);
    errorRate = Math.min(0.1, (wrong + 0.2) / (lifts.length + 100));
  }
  named.forEach((row, at) => {
    const expected = candidates[best[row]];
    if (best[row] < 0 || expected === values[codes[trustedRows + row]]) return;
    let odds = logit(errorRate) - Math.log(lifts[at]) + 3 * Math.log(bestProbability[row]);
    if (odds < FAINT) return;
    if (indicate(indicator, distanceOf(scores, row)) <= 0) odds -= 1;
    const reason = `From the rest of this row the model expects ${quote(expected)}, with ${Math.min(99, Math.round(100 * bestProbability[row]))}% confidence.`;
    addClaim(claims, trustedRows + row, { odds: Math.min(3, odds), kind: 'dependency', reason });
  });
  return claims;
}
