// The list of groups, and previews of what a bulk decision would do.
import { createRandom, sampleIndices } from '../random';
import { cellText, rowTexts } from '../table/table';
import { lowestFlagged, SET_ASIDE, type Listing } from './gather';
import { WHOLE_ROW } from './log';
import type { Review } from './review';
import { firstAtLeast, type Explanation, type Offer } from './suspects';
import type { Cell, Group, Member } from './views';

const PREVIEW_SIZE = 20;

export function listGroups(review: Review): Group[] {
  return Array.from(review.listed.values(), ({ group }) => group);
}

/** The open group that holds a cell. A group of flags comes before a question or a rewrite. */
export function listingOf(review: Review, { row, column }: Cell): Listing | undefined {
  const listings = review.gathered.get(column)?.listings ?? [];
  return listings.findLast(({ rows }) => rows[firstAtLeast(rows, row)] === row);
}

/** What the user is told of a cell, alone or as a member of an offer. */
export function explainCell(review: Review, { row, column }: Cell, offer?: Offer): Explanation | undefined {
  if (column === WHOLE_ROW)
    return { kind: 'duplicate', reason: 'It repeats an earlier row.', suggestions: [] };
  if (!offer) return review.suspects[column].explain(row);
  const text = offer.change(cellText(review.table, row, column));
  return { kind: offer.kind, reason: offer.reason, suggestions: text === undefined ? [] : [text] };
}

/** Surest first, so that the exceptions to untick come together at the end. */
export function listMembers(review: Review, id: string, start: number, end: number): Member[] {
  const listing = review.listed.get(id);
  if (!listing) return [];
  const { column, type } = listing.group;
  let { rows } = listing;
  if (type === 'mixed') {
    // The detector's order, since a lesson must not shuffle a list that the user is reading.
    const { scores } = review.detected[column];
    rows = rows.toSorted((a, b) => scores[b] - scores[a]);
  }
  return rows.slice(start, end).map((row) => memberOf(review, { row, column }, listing));
}

function memberOf(review: Review, cell: Cell, listing?: Listing): Member {
  const { row, column } = cell;
  const number = review.rowNumbers[row];
  if (listing?.moves) {
    const moves = listing.moves
      .get(row)!
      .map(({ column, text }) => ({ column, from: cellText(review.table, row, column), to: text }));
    return { row, column, number, score: listing.group.score, from: moves[0].from, moves };
  }
  const sharedScore = listing && (listing.offer || column === WHOLE_ROW) ? listing.group.score : undefined;
  const score = sharedScore ?? review.suspects[column].scores[row];
  if (column === WHOLE_ROW) return { ...cell, number, score, from: rowTexts(review.table, row).join(', ') };
  const { suggestions, conditions } = explainCell(review, cell, listing?.offer) ?? SET_ASIDE;
  return {
    ...cell,
    number,
    score,
    from: cellText(review.table, row, column),
    to: suggestions[0],
    conditions,
  };
}

/** The flagged cells from `score` up that have a suggestion, column by column. */
export function cellsAbove(review: Review, score: number): Cell[] {
  const lowest = lowestFlagged(score);
  return review.suspects.flatMap(({ scores, explain }, column) =>
    review.gathered
      .get(column)!
      .flags.filter((row) => scores[row] >= lowest && explain(row)?.suggestions.length)
      .map((row) => ({ row, column })),
  );
}

export function previewAbove(review: Review, score: number): { count: number; sample: Member[] } {
  const cells = cellsAbove(review, score);
  const picks = sampleIndices(createRandom(cells.length), cells.length, PREVIEW_SIZE);
  return { count: cells.length, sample: Array.from(picks, (at) => memberOf(review, cells[at])) };
}
