// What SAT-GAN says of each cell. It accuses a cell whose row points firmly to another value, and it gives a second
// opinion on what the keys' votes accuse, since it reads the whole row where a key reads one or two cells.
import { fitIndicator, indicate } from '../../model/indicator';
import type { ColumnScores } from '../../model/outputs';
import { addClaim, clamp, FAINT, logit, type Claims } from '../claim';
import type { Subject } from '../subject';
import { quote } from '../wording';
import { countWhere, rowsWhere } from './groups';
import type { Votes } from './votes';

export interface NetworkView {
  /** For the user's rows. */
  scores: ColumnScores;
  /** The user's cells that other checks suspect. */
  suspected: Uint8Array;
  /** For trusted rows that the network did not learn from. */
  heldOut?: ColumnScores;
}

const MOST_CLEAN_CELLS = 20_000;
/** The share of its firm guesses that a sound network gets wrong. */
const USUAL_MISTAKES = 0.15;

/** Also adjusts the claims in `votes`. */
export function checkNetwork(subject: Subject, column: number, votes: Votes, view: NetworkView): Claims {
  const claims: Claims = new Map();
  const { trustedRows } = subject;
  const { codes, values, counts, filled, missing } = subject.columns[column];
  const { scores, suspected, heldOut } = view;
  const { candidates, distance, best, bestProbability, misfit } = scores;
  const isJudged = (at: number): boolean => at >= trustedRows && !missing[codes[at]];
  const rows = rowsWhere(subject.firstRows, isJudged);
  for (let at = 0; at < rows.length; at++) rows[at] -= trustedRows;
  const clean: number[] = [];
  for (let at = 0; at < rows.length && clean.length < MOST_CLEAN_CELLS; at++)
    if (!suspected[rows[at]]) clean.push(distance[rows[at]]);
  const hasDiscriminator = misfit.some((belief) => belief > 0);
  const indicator = fitIndicator(heldOut?.distance ?? clean);
  const shares = new Map(candidates.map((text) => [text, 0]));
  values.forEach((text, code) => shares.has(text) && shares.set(text, counts[code] / filled));
  // On rows unlike those it learned from, such as next month's, the network can be sure and wrong throughout.
  const isFirm = (row: number): boolean => bestProbability[row] > 0.6 && !suspected[row];
  const firm = countWhere(rows, isFirm);
  const mistaken = countWhere(
    rows,
    (row) => isFirm(row) && candidates[best[row]] !== values[codes[trustedRows + row]],
  );
  const discredit = Math.max(0, 3 * Math.log((mistaken + 1) / (firm + 2) / USUAL_MISTAKES));
  for (const row of rows) {
    const at = trustedRows + row;
    const expected = candidates[best[row]];
    const objects = expected !== undefined && expected !== values[codes[at]];
    // To expect the value that nearly every row has is no insight into this one.
    const commonplace = Math.max(0, logit(Math.min(0.999, shares.get(expected) ?? 0)));
    const objection =
      logit(clamp(objects ? bestProbability[row] : 0, 0.15, 0.999)) - (objects ? commonplace : 0);
    const unease = hasDiscriminator ? logit(clamp(misfit[row], 0.03, 0.97)) : objection;
    const vote = votes.claims.get(at);
    if (vote?.kind === 'dependency' && !votes.bySources && shares.has(values[votes.expected[at]])) {
      vote.odds += clamp(0.4 * objection + 0.6 * unease - 1.2 - discredit / 2, -3, 2.5);
    }
    // The discriminator trains on rows that are far dirtier than most tables, which the constant takes back.
    let odds = 0.4 * objection + 0.8 * unease - 2.8 - discredit - 1.2 * votes.support[at];
    if (odds < FAINT) continue;
    if (indicate(indicator, distance[row]) <= 0) odds -= 0.5;
    const reason = objects
      ? `From the rest of this row the model expects ${quote(expected)}, with ${Math.min(99, Math.round(100 * bestProbability[row]))}% confidence.`
      : 'The model finds that this value does not fit the rest of its row.';
    addClaim(claims, at, { odds: Math.min(2.5, odds), kind: objects ? 'dependency' : 'unexpected', reason });
  }
  return claims;
}
