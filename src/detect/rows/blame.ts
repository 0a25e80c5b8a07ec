// When cells of a row conflict, decides which of them is at fault.
import { conditionsOf } from '../conditions';
import { count } from '../../counting';
import { addClaim, clamp, FAINT, logit } from '../claim';
import type { Subject } from '../subject';
import { describeConditions, quote } from '../wording';
import type { Witnesses } from './groups';
import { createTally, type TallyRows } from './tally';
import { type Testimony, type Votes } from './votes';

interface Accused {
  column: number;
  testimonies: Testimony[];
  /** Log odds from what is known against the value itself. */
  doubt: number;
}

/** Keys overlap, so after the strongest voice on each side the others count for less. */
function netOdds(testimonies: Testimony[]): number {
  const pooled = (weights: number[]): number => {
    const strongest = Math.max(...weights);
    return (
      strongest +
      0.4 * (weights.reduce((sum, weight) => sum + Math.max(0, weight), 0) - Math.max(0, strongest))
    );
  };
  if (testimonies.length === 0) return -Infinity;
  return (
    pooled(testimonies.map(({ against }) => against)) -
    1.3 * pooled(testimonies.map(({ backing }) => backing))
  );
}

/** Turns every column's hearings into claims. `doubtOf` gives the log odds against a cell's value by itself. */
export function assignBlame(
  subject: Subject,
  votes: Votes[],
  doubtOf: (column: number, row: number) => number,
): void {
  const rows = new Map<number, Accused[]>();
  votes.forEach(({ hearings }, column) => {
    for (const [row, heard] of hearings) {
      const testimonies = heard.filter(({ columns }) => columns.every((key) => doubtOf(key, row) <= 0));
      const accused = { column, testimonies, doubt: doubtOf(column, row) };
      if (!rows.get(row)?.push(accused)) rows.set(row, [accused]);
    }
    hearings.clear();
  });
  const tally = createTally(subject);
  for (const [row, accused] of rows) judgeRow(subject, votes, row, accused, tally);
}

/** The most accused cell is judged first. If it is found wrong, what it said of the others is struck out. */
function judgeRow(subject: Subject, votes: Votes[], row: number, accused: Accused[], tally: TallyRows): void {
  // A cell that quarrels with many is likelier wrong than one that quarrels with it alone.
  const quarrels = (column: number): number =>
    accused.filter(({ testimonies }) =>
      testimonies.some(({ columns, against }) => against > 0 && columns.includes(column)),
    ).length;
  const quarrelsOf = new Map(accused.map(({ column }) => [column, quarrels(column)]));
  const standing = ({ column, testimonies, doubt }: Accused): number =>
    netOdds(testimonies) + (doubt - FAINT) / 2 + 2 * (quarrelsOf.get(column) ?? 0);
  while (accused.length > 0) {
    const cell = accused.sort((a, b) => standing(a) - standing(b)).pop()!;
    let odds = netOdds(cell.testimonies);
    if (odds <= FAINT) continue;
    for (const other of odds > 0 ? accused : []) {
      const before = standing(other);
      const without = cell.testimonies.filter(({ columns }) => !columns.includes(other.column));
      other.testimonies = other.testimonies.filter(({ columns }) => !columns.includes(cell.column));
      // Where only these two accuse each other, the case is only as good as the lead of one over the other.
      if (netOdds(without) < 0 && netOdds(other.testimonies) < 0)
        odds = Math.min(odds, standing(cell) - before - 0.3);
    }
    const accuser = cell.testimonies.reduce((a, b) => (b.against > a.against ? b : a));
    const conditions = conditionsOf(subject, accuser.columns, row);
    const { holding, total } = tally(accuser.columns, row, cell.column, accuser.code);
    const noun = subject.trustedRows > 0 ? 'rows, here and in the trusted file,' : 'rows';
    const value = quote(subject.columns[cell.column].values[accuser.code]);
    const reason = `${count(holding)} of ${count(total)} ${noun} with ${describeConditions(subject, conditions)} say ${value}.`;
    addClaim(votes[cell.column].claims, row, {
      odds: clamp(odds, FAINT, 8),
      kind: 'dependency',
      reason,
      conditions,
    });
  }
}

/**
 * Exceptions that all fall in one part of the table, and take many values there, follow a rule of that part: the
 * key was only half of the story.
 */
export function excuseSubgroups(subject: Subject, column: number, { claims, support }: Votes): void {
  const accused = [...claims].filter(([, { odds }]) => odds > 0).map(([row]) => row);
  const own = subject.columns[column].codes;
  subject.columns.forEach(({ codes, counts: all, trusted }, other) => {
    if (other === column || accused.length < 4) return;
    const counts = trusted ? all.map((rows, code) => rows - trusted[code]) : all;
    const parts = new Map<number, number[]>();
    for (const row of accused) {
      if (counts[codes[row]] > 2 * accused.length) continue;
      if (!parts.get(codes[row])?.push(row)) parts.set(codes[row], [row]);
    }
    for (const [code, rows] of parts) {
      const taken = new Set(rows.map((row) => own[row])).size;
      const isKey = rows.some((row) => claims.get(row)?.conditions?.some((key) => key.column === other));
      if (taken >= 4 && rows.length >= 0.7 * counts[code] && !isKey)
        for (const row of rows) {
          claims.delete(row);
          support[row] = 6;
        }
    }
  });
}

/** A value that is wrong in most of its rows is suspect in the rest, where no key happens to speak. */
export function extendToFavourites(
  subject: Subject,
  witnesses: Witnesses,
  column: number,
  { claims, support }: Votes,
): void {
  const { codes, values } = subject.columns[column];
  const seen = new Uint32Array(values.length);
  const accused = new Uint32Array(values.length);
  for (const row of witnesses.firstRows) {
    seen[codes[row]]++;
    if ((claims.get(row)?.odds ?? FAINT) > 0) accused[codes[row]]++;
  }
  for (const row of subject.firstRows) {
    const code = codes[row];
    if (accused[code] < 3 || row < subject.trustedRows || witnesses.codes[column][row] < 0) continue;
    const odds = Math.min(1.5, logit(accused[code] / (seen[code] + 1)) + 0.5) - support[row];
    const reason = `This value conflicts with its row in ${count(accused[code])} of the ${count(seen[code])} different rows that hold it.`;
    if (odds > -1) addClaim(claims, row, { odds, kind: 'dependency', reason });
  }
}
