// Turns what the user does into steps of the log, and reports what each step taught.
import { counted } from '../counting';
import { cellText } from '../table/table';
import { cellsAbove, explainCell, listingOf } from './groups';
import {
  appendStep,
  decisionAt,
  isDropped,
  isUnsettled,
  redoStep,
  ROW_LAYOUT,
  statusOf,
  undoStep,
  WHOLE_ROW,
  type Decision,
  type Step,
} from './log';
import { everyColumn, regather, type Review } from './review';
import { firstAtLeast, type Explanation, type Offer } from './suspects';
import { teachColumn } from './teach/lesson';
import type { Cell, Outcome, Target, Verdict } from './views';

type Decided = [Cell, Decision];

const VERBS: Record<Verdict['type'], string> = {
  accept: 'Accepted',
  keep: 'Kept',
  later: 'Set aside',
  edit: 'Edited',
};

export function decide(review: Review, target: Target, verdict: Verdict): Outcome {
  if (target.type === 'group' && review.listed.get(target.id)?.moves)
    return decideBlock(review, target, verdict);
  const { cells, offer } = resolve(review, target, verdict);
  const decided: Decided[] = [];
  // Cells with one text share one decision, so that a question about a million cells is a small step.
  const shared = new Map<string, Decision | undefined>();
  const declined: Decision = { verdict: 'declined' };
  for (const cell of cells) {
    const text = offer && cellText(review.table, cell.row, cell.column);
    const decision =
      text !== undefined && shared.has(text)
        ? shared.get(text)
        : decisionFor(review, cell, verdict, explainCell(review, cell, offer));
    if (text !== undefined) shared.set(text, decision);
    if (!decision) continue;
    const isNo = target.type === 'group' && decision.verdict === 'kept' && !isFlagged(review, cell);
    decided.push([cell, isNo ? declined : decision]);
  }
  // "This value is right" says more than the keep that may have come before it.
  const changes = target.type === 'value' ? decided : decided.filter((change) => isNews(review, change));
  const how = target.type === 'row' ? 'cell' : target.type;
  return commit(review, how, labelOf(review, verdict, changes), changes);
}

function decideBlock(review: Review, { id, except }: Target & { type: 'group' }, { type }: Verdict): Outcome {
  const { group, rows, moves } = review.listed.get(id)!;
  const { kind, reason } = group;
  const chosen = type === 'edit' ? [] : rows.filter((row) => !except?.includes(row));
  if (type !== 'accept') {
    const decision: Decision = { verdict: type === 'keep' ? 'declined' : 'later' };
    const label = `${type === 'keep' ? 'Left' : 'Set aside'} ${counted(chosen.length, 'row')} unmoved`;
    return commit(
      review,
      'block',
      label,
      chosen.map((row) => [{ row, column: ROW_LAYOUT }, decision]),
    );
  }
  const edits = chosen.flatMap((row) => moves!.get(row)!).sort((a, b) => a.column - b.column);
  const label = `Moved ${counted(edits.length, 'cell')} in ${counted(chosen.length, 'row')}`;
  return commit(
    review,
    'block',
    label,
    edits.map(({ text, ...cell }) => [cell, { verdict: 'accepted', text, kind, reason }]),
  );
}

/** The user's word on every cell of a row. `wrong` lists the columns that are wrong but have no known fix. */
export function answerRow(review: Review, row: number, texts: string[], wrong: number[] = []): Outcome {
  const decided = review.table.columns.map((_, column): Decided => {
    const cell = { row, column };
    const explanation = explainCell(review, cell);
    const decision = decisionFor(review, cell, { type: 'edit', text: texts[column] }, explanation)!;
    const earlier = decisionAt(review.log, row, column);
    if (decision.verdict !== 'kept') return [cell, earlier?.text === decision.text ? earlier! : decision];
    if (wrong.includes(column)) return [cell, { ...decision, verdict: 'wrong' }];
    const wasSuspect = isFlagged(review, cell) || statusOf(earlier);
    return [cell, wasSuspect ? decision : { verdict: 'confirmed' }];
  });
  return commit(review, 'answer', `Marked up row ${review.rowNumbers[row]}`, decided);
}

export function undo(review: Review): Outcome | undefined {
  const step = review.log.steps[review.log.applied - 1];
  if (!step) return undefined;
  undoStep(review.log);
  const outcome = absorb(review, step);
  // A rewrite that the step brought to light goes with it, and is not shown as a finished group.
  for (const [id, { group, rows }] of review.listed) {
    const offers = review.suspects[group.column]?.offers ?? [];
    const taught = group.type === 'rewrite' || group.kind === 'learned';
    if (taught && rows.length === 0 && !offers.some((offer) => offer.id === id)) review.listed.delete(id);
  }
  return outcome;
}

export function redo(review: Review): Outcome | undefined {
  const step = review.log.steps[review.log.applied];
  if (!step) return undefined;
  redoStep(review.log);
  return absorb(review, step);
}

export function isFlagged(review: Review, { row, column }: Cell): boolean {
  const { flags } = review.gathered.get(column)!;
  return flags[firstAtLeast(flags, row)] === row;
}

function resolve(review: Review, target: Target, verdict: Verdict): { cells: Cell[]; offer?: Offer } {
  switch (target.type) {
    case 'cell': {
      const cell = { row: target.row, column: target.column };
      return { cells: [cell], offer: offerFor(review, cell) };
    }
    case 'row':
      return { cells: [{ row: target.row, column: WHOLE_ROW }] };
    case 'above':
      return { cells: cellsAbove(review, target.score) };
    case 'group': {
      const listing = review.listed.get(target.id);
      const except = new Set(target.except);
      const rows = listing?.rows.filter((row) => !except.has(row)) ?? [];
      return { cells: rows.map((row) => ({ row, column: listing!.group.column })), offer: listing?.offer };
    }
    case 'value':
      return { cells: cellsWithValue(review, target, verdict.type === 'keep') };
  }
}

/** An unflagged cell that a question or a rewrite covers takes its reason and its suggestion from there. */
export function offerFor(review: Review, cell: Cell): Offer | undefined {
  return isFlagged(review, cell) ? undefined : listingOf(review, cell)?.offer;
}

/** A value that is right is quieted by its lesson, so only the cells that were flagged count as kept. */
function cellsWithValue(review: Review, { row: chosen, column }: Cell, flaggedOnly: boolean): Cell[] {
  const { codes } = review.table.columns[column];
  const cells: Cell[] = [];
  for (let row = 0; row < codes.length; row++) {
    if (codes[row] !== codes[chosen]) continue;
    const open = flaggedOnly
      ? isFlagged(review, { row, column })
      : isUnsettled(decisionAt(review.log, row, column)) && !isDropped(review.log, row);
    if (open || row === chosen) cells.push({ row, column });
  }
  return cells;
}

function decisionFor(review: Review, cell: Cell, verdict: Verdict, told?: Explanation): Decision | undefined {
  const grounds = { kind: told?.kind, reason: told?.reason, conditions: told?.conditions };
  if (verdict.type === 'keep') return { verdict: 'kept', ...grounds };
  if (verdict.type === 'later') return { verdict: 'later', ...grounds };
  if (cell.column === WHOLE_ROW)
    return verdict.type === 'accept' ? { verdict: 'accepted', ...grounds } : undefined;
  const text = verdict.type === 'edit' ? verdict.text : told?.suggestions[verdict.pick ?? 0];
  if (text === undefined) return undefined;
  if (text === cellText(review.table, cell.row, cell.column)) return { verdict: 'kept', ...grounds };
  return { verdict: verdict.type === 'edit' ? 'typed' : 'accepted', text, ...grounds };
}

function isNews(review: Review, [{ row, column }, { verdict, text }]: Decided): boolean {
  const earlier = decisionAt(review.log, row, column);
  return earlier?.verdict !== verdict || earlier.text !== text;
}

function labelOf(review: Review, verdict: Verdict, decided: Decided[]): string {
  const columns = new Set(decided.map(([{ column }]) => column));
  const [column] = columns;
  if (column === WHOLE_ROW) {
    return `${verdict.type === 'accept' ? 'Dropped' : VERBS[verdict.type]} ${counted(decided.length, 'row')}`;
  }
  const place = columns.size === 1 ? review.table.columns[column].name : counted(columns.size, 'column');
  return `${VERBS[verdict.type]} ${counted(decided.length, 'cell')} in ${place}`;
}

function commit(review: Review, how: Step['how'], label: string, decided: Decided[]): Outcome {
  if (decided.length === 0) return { count: 0, label: 'Nothing to change', more: 0, cleared: 0 };
  const { length } = decided;
  const step: Step = {
    at: Date.now(),
    how,
    label,
    rows: new Uint32Array(length),
    columns: new Int16Array(length),
    picks: new Uint32Array(length),
    decisions: [],
  };
  const picked = new Map<Decision, number>();
  decided.forEach(([{ row, column }, decision], at) => {
    step.rows[at] = row;
    step.columns[at] = column;
    step.picks[at] = picked.get(decision) ?? pickOf(step.decisions, decision);
    picked.set(decision, step.picks[at]);
  });
  appendStep(review.log, step);
  return absorb(review, step);
}

/** Like decisions come in runs or from a small set, so a short look back finds most of them. */
function pickOf(decisions: Decision[], decision: Decision): number {
  const { verdict, text, reason, conditions } = decision;
  for (let at = decisions.length - 1; at >= Math.max(0, decisions.length - 32); at--) {
    const other = decisions[at];
    if (other.text !== text || other.verdict !== verdict || other.reason !== reason) continue;
    if (JSON.stringify(other.conditions) === JSON.stringify(conditions)) return at;
  }
  return decisions.push(decision) - 1;
}

/** Brings the review up to date with a step that was just applied or taken back. */
function absorb(review: Review, step: Step): Outcome {
  const touched = [...new Set(step.columns)];
  const taught = touched.filter((column) => column >= 0);
  const flaggedBefore = taught.map((column) => review.gathered.get(column)!.flags);
  const listedBefore = new Set(review.listed.keys());
  for (const column of taught) review.suspects[column] = teachColumn(review.teacher, column);
  regather(review, touched.includes(WHOLE_ROW) ? everyColumn(review) : [WHOLE_ROW, ...taught]);

  const outcome: Outcome = { count: step.rows.length, label: step.label, more: 0, cleared: 0 };
  outcome.cell = { row: step.rows[0], column: Math.max(WHOLE_ROW, step.columns[0]) };
  taught.forEach((column, at) => {
    const { flags, listings } = review.gathered.get(column)!;
    const ownRows = step.rows.subarray(step.columns.indexOf(column), step.columns.lastIndexOf(column) + 1);
    outcome.more += countMissing(flags, flaggedBefore[at], ownRows);
    outcome.cleared += countMissing(flaggedBefore[at], flags, ownRows);
    const rewrite = listings.find(({ group }) => group.type === 'rewrite' && !listedBefore.has(group.id));
    outcome.rewrite ??= rewrite?.group;
  });
  return outcome;
}

/** How many of `rows` are in neither of the others. All three are in order. */
function countMissing(rows: number[], others: number[], own: Uint32Array): number {
  let missing = 0;
  let at = 0;
  for (const row of rows) {
    while (at < others.length && others[at] < row) at++;
    if (others[at] !== row && own[firstAtLeast(own, row)] !== row) missing++;
  }
  return missing;
}
