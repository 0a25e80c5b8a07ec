// Turns verdicts into findings about the user's table.
import type { ColumnScores } from '../model/outputs';
import { cellText, inReadingOrder } from '../table/table';
import { logit, sigmoid } from './claim';
import { evidenceOf } from './column-evidence';
import { findDuplicates } from './duplicates';
import type { Case } from './case';
import { LOWEST_SCORE, type CellFinding, type ColumnEvidence, type Findings } from './findings';
import { askAboutColumns } from './questions';
import type { Steps, Subject } from './subject';
import { createSuggester, type Guess } from './suggest';
import { claimsAgainst, type Verdicts } from './verdict';

/** Uses up `verdicts`. `network` holds the network's scores for the user's rows, once there are any. */
export function* report(
  subject: Subject,
  cases: Case[],
  verdicts: Verdicts,
  network?: ColumnScores[],
): Steps<Findings> {
  const { trustedRows, rowCount } = subject;

  const lowest = logit(LOWEST_SCORE);
  const questions = askAboutColumns(subject);
  const cells: CellFinding[] = [];
  const evidence: ColumnEvidence[] = [];
  for (const [column, found] of cases.entries()) {
    yield;
    const odds = verdicts[column];
    const suggest = createSuggester(subject, found, column, network && guessOf(network[column], trustedRows));
    const asked = new Map(
      questions.flatMap((question) => (question.column === column ? question.changes : [])),
    );
    const madeFor = new Map<number, CellFinding>();
    for (let row = trustedRows; row < rowCount; row++) {
      if (odds[row] < lowest) continue;
      let finding = madeFor.get(subject.kindOfRow[row]);
      if (!finding) {
        const claims = claimsAgainst(subject, found, column, row);
        // The most telling claim speaks: one that names the fault, or else one that the user can check.
        const { kind, reason, conditions } =
          claims.find(
            (claim) => claim.kind !== 'unexpected' && claim.kind !== 'dependency' && claim.odds > 0,
          ) ??
          claims.find((claim) => claim.conditions && claim.odds > -1) ??
          claims[0];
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
      // A yes to the column's question mends a unit's case along with the rest.
      if (finding.kind === 'case' && asked.has(cellText(subject, row, column))) continue;
      cells.push({ ...finding, row: row - trustedRows });
    }
    evidence.push(evidenceOf(subject, found, column, odds));
  }
  cells.sort(inReadingOrder);
  return { cells, columns: questions, ...findDuplicates(subject), evidence, notes: [] };
}

function guessOf({ candidates, best, bestProbability }: ColumnScores, trustedRows: number): Guess {
  return (row) => {
    const own = row - trustedRows;
    return best[own] < 0 ? undefined : [candidates[best[own]], bestProbability[own]];
  };
}
