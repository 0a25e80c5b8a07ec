// Dependencies on whether a cell has an amount at all: a row with a child allowance has children.
import { count } from '../../counting';
import { addClaim } from '../claim';
import { commonest } from '../profile';
import type { Subject } from '../subject';
import { columnName, quote } from '../wording';
import { rowsWhere, type Witnesses } from './groups';
import type { Key } from './keys';
import { propose, type Votes } from './votes';

const FEWEST_ROWS = 200;
/** Exceptions above this share make the rule a tendency. */
const MOST_EXCEPTIONS = 0.03;

/** Only the keys of `column` are tried: zero's mixed group leaves such a key too weak for its own vote. */
export function checkPresence(
  subject: Subject,
  witnesses: Witnesses,
  column: number,
  keys: Key[],
  votes: Votes,
): void {
  const { values, counts, filled } = subject.columns[column];
  const own = witnesses.codes[column];
  keys.forEach(({ columns: [key, ...others] }, rank) => {
    const amounts = subject.columns[key];
    const zero = commonest(amounts);
    if (others.length > 0 || amounts.numbers[zero] !== 0 || amounts.present.length < 5) return;
    const applies = (row: number): boolean =>
      own[row] >= 0 && witnesses.codes[key][row] >= 0 && amounts.codes[row] !== zero;
    const rows = rowsWhere(subject.firstRows, applies);
    const tally = new Uint32Array(values.length);
    for (const row of rows) tally[own[row]]++;
    const usual = tally.reduce((best, held, code) => (held > tally[best] ? code : best), 0);
    const exceptions = 1 - tally[usual] / rows.length;
    if (rows.length < FEWEST_ROWS || exceptions > MOST_EXCEPTIONS || counts[usual] > 0.75 * filled) return;
    const reason = `${count(tally[usual])} of ${count(rows.length)} rows with an amount in ${columnName(subject, key)} say ${quote(values[usual])}.`;
    const odds = Math.min(2, 0.5 + Math.log(MOST_EXCEPTIONS / exceptions));
    for (const row of rowsWhere(rows, (at) => own[at] !== usual && at >= subject.trustedRows)) {
      const conditions = [{ column: key, value: amounts.values[amounts.codes[row]] }];
      addClaim(votes.claims, row, { odds, kind: 'dependency', reason, conditions });
      propose(votes, row, usual, 1 - exceptions, rank);
    }
  });
}
