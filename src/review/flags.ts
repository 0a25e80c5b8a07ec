// What the review says of one cell just now: whether it is flagged, the group that holds it, and why.
import { cellText } from '../table/table';
import type { Listing } from './gather';
import { WHOLE_ROW } from './log';
import type { Review } from './review';
import { firstAtLeast, type Explanation, type Offer } from './suspects';
import type { Cell } from './views';

export function isFlagged(review: Review, { row, column }: Cell): boolean {
  const { flags } = review.gathered.get(column)!;
  return flags[firstAtLeast(flags, row)] === row;
}

/** The open group that holds a cell. A group of flags comes before a question or a rewrite. */
export function listingOf(review: Review, { row, column }: Cell): Listing | undefined {
  const listings = review.gathered.get(column)?.listings ?? [];
  return listings.findLast(({ rows, moves }) => !moves && rows[firstAtLeast(rows, row)] === row);
}

/** An unflagged cell that a question or a rewrite covers takes its reason and its suggestion from there. */
export function offerFor(review: Review, cell: Cell): Offer | undefined {
  return isFlagged(review, cell) ? undefined : listingOf(review, cell)?.offer;
}

/** What the user is told of a cell, alone or as a member of an offer. */
export function explainCell(review: Review, { row, column }: Cell, offer?: Offer): Explanation | undefined {
  if (column === WHOLE_ROW)
    return { kind: 'duplicate', reason: 'It repeats an earlier row.', suggestions: [] };
  if (!offer) return review.suspects[column].explain(row);
  const text = offer.change(cellText(review.table, row, column));
  return { kind: offer.kind, reason: offer.reason, suggestions: text === undefined ? [] : [text] };
}
