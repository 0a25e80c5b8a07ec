// Two cells of a row that have changed places: each holds what the keys expect of the other.
import { cellText } from '../../table/table';
import { addClaim } from '../claim';
import type { Subject } from '../subject';
import { columnName } from '../wording';
import type { Votes } from './votes';

/** The swapped partner lends a cell a little support, but a key that is firmly for it settles the matter. */
function isDisowned({ confidence, support }: Votes, row: number): boolean {
  return confidence[row] > 0.6 && support[row] < 4.5;
}

export function checkSwaps(subject: Subject, votes: Votes[]): void {
  const expectedText = (row: number, column: number): string | undefined =>
    subject.columns[column].values[votes[column].expected[row]];
  for (const row of subject.firstRows) {
    for (let column = 0; column < votes.length; column++) {
      if (!isDisowned(votes[column], row)) continue;
      const suggestion = expectedText(row, column)!;
      const text = cellText(subject, row, column);
      const other = votes.findIndex(
        (_, at) =>
          isDisowned(votes[at], row) &&
          expectedText(row, at) === text &&
          cellText(subject, row, at) === suggestion,
      );
      // Flags and small numbers match crosswise by chance.
      if (other < 0 || text.length < 3 || subject.columns[column].present.length < 10) continue;
      const reason = `This cell and ${columnName(subject, other)} seem to have changed places.`;
      const conditions = [{ column: other, value: suggestion }];
      addClaim(votes[column].claims, row, { odds: 4, kind: 'misplaced', reason, suggestion, conditions });
    }
  }
}
