// An oddity that much of a column shares is one question about the column, with the change that a yes would make.
import { count } from '../../format-count';
import { sumOf } from '../../math';
import type { ColumnProfile } from '../context/column-profile';
import type { TableContext } from '../context/table-context';
import type { ColumnFinding, Kind } from '../findings';
import { quote } from '../wording';
import { HABITS } from './habits';
import { variants } from './variants';

/** Something that a column may do, and how to undo it. */
export interface Habit {
  kind: Kind;
  /** Completes "214 of 215 cells". */
  does: string;
  /** The texts that have the habit, by code, and what each becomes. Empty where they are too few to ask about. */
  changesIn(profile: ColumnProfile): Map<number, string>;
}

/** A question is no claim that anything is wrong, so it has one score. */
const QUESTION_SCORE = 0.6;

export function askAboutColumn(
  { columns, trustedRows, rowCount }: TableContext,
  column: number,
): ColumnFinding[] {
  const profile = columns[column];
  const { values, counts } = profile;
  // A trusted file shows what its owner wants, so whatever departs from it is a finding about a cell.
  if (trustedRows > 0 || profile.ignored) return [];
  const asked = new Set<number>();
  return [...HABITS, variants].flatMap(({ kind, does, changesIn }) => {
    const found = [...changesIn(profile)]
      .filter(([code]) => !asked.has(code))
      .sort(([a], [b]) => counts[b] - counts[a]);
    if (found.length === 0) return [];
    for (const [code] of found) asked.add(code);
    const changes = found.map(([code, to]): [string, string] => [values[code], to]);
    const cells = sumOf(found, ([code]) => counts[code]);
    const example = kind === 'variant' ? changes[0].map(quote).join(' for ') : quote(changes[0][0]);
    const reason = `${count(cells)} of ${count(rowCount)} cells ${does}, such as ${example}.`;
    return [{ column, score: QUESTION_SCORE, kind, reason, changes }];
  });
}
