// Picks the row whose answer would teach most. An answer about one cell also speaks for the cells like it, so a cell is
// worth the doubt that hangs over its likes, and less each time that one of them has been answered.
import { FLAG_SCORE } from '../../detect/findings';
import { createRandom, sampleIndices } from '../../random';
import { isMissing } from '../../table/meaning/missing';
import { shapeOf } from '../../table/shape';
import { columnFromTexts } from '../../table/table';
import { rowView } from '../inspect';
import { decisionAt, isDropped } from '../log';
import type { Review } from '../review';
import type { SharpenRow } from '../views';
import { keyGroups, cached } from './teacher';

/** Rows are drawn at random until they hold about this many cells. */
const SAMPLED_CELLS = 60_000;
const FEWEST_ROWS = 300;
/** A value in this share of its column is a class of its own. */
const OWN_CLASS_SHARE = 0.05;
/** The chance that cells which nobody has looked at are all wrong: more so where they stand out in their column. */
const UNSEEN_DOUBT = 0.005;
const UNUSUAL_DOUBT = 0.1;
/** However sure the detector is, a kind of flag that nobody has looked at may be a false alarm throughout. */
const UNTESTED_DOUBT = 0.16;
/** A cell that a question covers is as likely to want the change as not. */
const ASKED_DOUBT = 0.4;
/** An answer moves the cells from this doubt up. It would not reach those in less. */
const REAL_DOUBT = 0.05;
/** More answers change little once the best row is worth less than this share of the flags. */
const SETTLED_SHARE = 0.005;
const SETTLED_CELLS = 1.5;

export function sharpen(review: Review, skip: number[] = []): SharpenRow | undefined {
  const { table, log, teacher } = review;
  const rows = cached(teacher, 'rows to sharpen', () =>
    sampleIndices(
      createRandom(2),
      table.rowCount,
      Math.max(FEWEST_ROWS, SAMPLED_CELLS / table.columns.length),
    ),
  );
  const answered = log.steps
    .slice(0, log.applied)
    .flatMap(({ how, rows }) => (how === 'answer' ? [rows[0]] : []));
  const worth = new Float64Array(rows.length);
  for (const column of table.columns.keys()) {
    if (review.detected[column].evidence?.role !== 'ignored') addWorth(review, column, rows, worth);
  }
  const passed = new Set([...skip, ...answered]);
  let best = -1;
  rows.forEach((row, at) => {
    if (!passed.has(row) && !isDropped(log, row) && (best < 0 || worth[at] > worth[best])) best = at;
  });
  if (best < 0) return undefined;
  const flags = [...review.gathered.values()].reduce((sum, gathered) => sum + gathered.flags.length, 0);
  const cells = (worth[best] * table.rowCount) / rows.length;
  const settled =
    answered.length > 0 && cells < Math.max(SETTLED_CELLS, SETTLED_SHARE * (flags + log.tally.changed));
  return { row: rowView(review, rows[best]), answered: answered.length, settled };
}

/** A text's shape, with enough of its detail kept to tell apart the ways in which a column is written. */
function formOf(text: string): string {
  if (/[^\0-\x7f]/.test(text)) return /[\p{M}\uFFFD]/u.test(text) ? 'garbled' : 'accented';
  const shape = shapeOf(text.slice(0, 200));
  const words = shape.replace(/A?a(?: A?a)*/g, 'a');
  if (words.length > 16) return `long ${/A$/.test(shape)}`;
  if (!/^[\d.]{1,40}$/.test(text)) return words;
  return `${shape} ${/\..*0$|^0\d*$/.test(text)} ${text.split('.')[0].length} ${text.length > 12}`;
}

function addWorth(review: Review, column: number, rows: Uint32Array, worth: Float64Array): void {
  const { teacher, log } = review;
  const { codes, values, counts } = review.table.columns[column];
  const { scores } = review.suspects[column];
  const detected = review.detected[column];
  const formOfCode = (code: number): string => {
    if (counts[code] >= OWN_CLASS_SHARE * codes.length || isMissing(values[code])) return `=${values[code]}`;
    return `${formOf(values[code])} ${counts[code] === 1 && values.length < codes.length / 2}`;
  };
  const likeness = (row: number): string => `${formOfCode(codes[row])} ${detected.explain(row)?.kind ?? ''}`;
  const {
    values: classes,
    codes: classOf,
    counts: sizes,
  } = cached(teacher, `classes ${column}`, () =>
    columnFromTexts('', rows.length, (at) => likeness(rows[at])),
  );
  const leads = (log.leads.get(column) ?? [])
    .slice(-200)
    .filter(({ entry }) => entry.decision.verdict !== 'later');
  const answers = new Uint32Array(sizes.length);
  const errors = new Uint32Array(sizes.length);
  for (const { row, entry } of leads) {
    const at = classes.indexOf(likeness(row));
    answers[at]++;
    if (entry.step.how === 'answer' && entry.decision.text !== undefined && detected.scores[row] < FLAG_SCORE)
      errors[at]++;
  }

  const doubts = Float32Array.from(rows, (row, at) => {
    if (decisionAt(log, row, column)) return 0;
    const doubt = Math.min(scores[row], 1 - scores[row]);
    // A rule needs a second error, and the likes of the first are the place to look for it.
    if (scores[row] < FLAG_SCORE && answers[classOf[at]] === 1 && errors[classOf[at]] === 1)
      return Math.max(doubt, ASKED_DOUBT);
    if (answers[classOf[at]] > 0) return doubt;
    if (scores[row] >= FLAG_SCORE) return Math.max(doubt, UNTESTED_DOUBT);
    if (detected.offers.some(({ covers }) => covers[codes[row]])) return Math.max(doubt, ASKED_DOUBT);
    return doubt + (sizes[classOf[at]] < 0.2 * rows.length ? UNUSUAL_DOUBT : UNSEEN_DOUBT);
  });
  // Within a class, cells in real doubt are told apart from those in little.
  const totals = new Float64Array(2 * sizes.length);
  const bandOf = (at: number): number => 2 * classOf[at] + Number(doubts[at] > REAL_DOUBT);
  doubts.forEach((doubt, at) => (totals[bandOf(at)] += doubt));
  doubts.forEach((doubt, at) => {
    if (doubt > 0) worth[at] += doubt + totals[bandOf(at)] / (1 + answers[classOf[at]]);
  });

  const key = detected.evidence?.keys[0];
  if (!key) return;
  const { distinctOfRow } = keyGroups(teacher, key);
  const ofGroup = new Map<number, number>();
  rows.forEach((row, at) =>
    ofGroup.set(
      distinctOfRow[row],
      (ofGroup.get(distinctOfRow[row]) ?? 0) + Math.min(scores[row], 1 - scores[row], doubts[at]),
    ),
  );
  for (const { row } of leads) ofGroup.delete(distinctOfRow[row]);
  rows.forEach((row, at) => (worth[at] += ofGroup.get(distinctOfRow[row]) ?? 0));
}
