// A date, a running total or a serial number that breaks the order of its column, or leaves its neighbours and returns.
import { quantile, sumOf } from '../../math';
import { memoise } from '../../memoise';
import { datePartsOf, dayNumber } from '../../table/meaning/date';
import { cellText } from '../../table/table';
import { defineCheck, type Fix } from '../check';
import type { ColumnProfile } from '../context/column-profile';
import type { TableContext } from '../context/table-context';
import { writeDate } from '../explain/reformat';
import { differingParts, editsBetween } from '../measure/likeness';
import { isBreak, isPlaceLeft, neighboursOf, ORDERED, SERIAL, seriesOf } from '../measure/series';
import { quote } from '../wording';

/** Where more of a column is out of place, it is in no order. */
const MOST_BREAKS = 0.1;

export const sequence = defineCheck({
  name: 'sequence',
  scope: 'row',
  measurements: {
    isDate: 0,
    rising: 1,
    flat: 0,
    regular: 1,
    smoothness: 0,
    /** The share of the column's cells that are candidates. */
    breakShare: -1,
    /** How many neighbours are in order without the cell, up to both windows. */
    orderedAround: 1,
    /** How far it lies outside the two cells beside it: in the column's jitters, in the steps nearby, and over its size. */
    miss: 0,
    missNearby: 0,
    relativeMiss: 0,
    /** The step from the cell above to the one below, in the steps nearby. */
    bridge: 0,
    /** The regular step leaves exactly one place for it. */
    fillsPlace: 1,
    /** One field of the date, or one digit, would put it in order. */
    oneSlip: 1,
    isLow: 0,
    isZero: 0,
    atEnd: 0,
    /** The other columns that break in the same row, and the candidates among this cell's neighbours. */
    alsoBroken: 0,
    brokenNearby: 0,
  },
  *measure(context, column) {
    const { series, breaks } = breaksOf(context)[column] ?? {};
    if (!series || !breaks) return;
    const profile = context.columns[column];
    const { rows, values, sign } = series;
    const brokenRows = brokenRowsOf(context);
    for (const [order, at] of breaks.entries()) {
      const around = neighboursOf(values, at);
      const steps = around.slice(1).map((value, before) => value - around[before]);
      const nearby = quantile(steps.map(Math.abs), 0.75);
      const [above, below] = [values[at - 1] ?? values[at + 1], values[at + 1] ?? values[at - 1]];
      const [low, high] = [Math.min(above, below), Math.max(above, below)];
      const miss = Math.max(low - values[at], values[at] - high, 0);
      const fillsPlace = isPlaceLeft(series, at);
      const text = cellText(context, rows[at], column);
      const ends = [low - series.jitter, high + series.jitter].map((end) => sign * end).sort((a, b) => a - b);
      const slipped = profile.role === 'date' ? dateOneSlipAway(sign * values[at], ends) : undefined;
      const meant = fillsPlace ? sign * (above + series.step) : slipped;
      const fix = meant === undefined ? undefined : write(profile, text, meant);
      const beside = [rows[at - 1], rows[at + 1]].filter((row) => row !== undefined);
      yield {
        at: rows[at],
        kind: 'sequence',
        measured: {
          isDate: profile.role === 'date',
          rising: series.rising,
          flat: series.flat,
          regular: series.regular,
          smoothness: series.jitter / series.spread,
          breakShare: breaks.length / rows.length,
          orderedAround: sumOf(steps, (step) => step >= 0),
          miss: miss / series.jitter || 0,
          missNearby: miss / nearby || 0,
          relativeMiss: miss / Math.abs(low) || 0,
          bridge: (high - low) / nearby || 0,
          fillsPlace,
          oneSlip:
            profile.role === 'date' ? slipped !== undefined : isDigitAway(text, sign * low, sign * high),
          isLow: sign * (values[at] - low) < 0,
          isZero: values[at] === 0,
          atEnd: beside.length < 2,
          alsoBroken: brokenRows[rows[at]] - 1,
          brokenNearby:
            sumOf(breaks.slice(Math.max(0, order - 3), order + 4), (other) => Math.abs(other - at) <= 10) - 1,
        },
        reason: () => {
          const texts = beside.map((row) => quote(cellText(context, row, column))).join(' and ');
          const habit =
            series.rising >= ORDERED
              ? 'This column runs in order'
              : 'This column changes little from row to row';
          return `${habit}, and this value does not fit beside ${texts}${fix ? `; ${quote(fix.text)} would` : ''}.`;
        },
        fix,
      };
    }
  },
});

/** By column: the positions in its series that are out of place. */
const breaksOf = memoise((context: TableContext) =>
  context.columns.map((profile) => {
    const series = seriesOf(profile, context.trustedRows);
    if (!series) return undefined;
    const breaks: number[] = [];
    for (let at = 0; at < series.values.length; at++) if (isBreak(series, at)) breaks.push(at);
    return breaks.length > 0 && breaks.length <= MOST_BREAKS * series.values.length
      ? { series, breaks }
      : undefined;
  }),
);

const brokenRowsOf = memoise((context: TableContext) => {
  const broken = new Uint16Array(context.rowCount);
  for (const found of breaksOf(context))
    for (const at of found?.breaks ?? []) broken[found!.series.rows[at]]++;
  return broken;
});

/** The one day between `ends` that differs from `date` in its year, its month or its day's tens, or has its day and month swapped. */
function dateOneSlipAway(date: number, [low, high]: number[]): number | undefined {
  const own = datePartsOf(date);
  const options = [low, high].map(datePartsOf).flatMap(({ year, month, day }) => [
    { ...own, year },
    { ...own, month },
    { ...own, month: own.day, day: own.month },
    { ...own, day: day - (day % 10) + (own.day % 10) },
  ]);
  return options
    .map(dayNumber)
    .find((other) => other >= Math.floor(low) && other <= high && other !== Math.floor(date));
}

/** Whether one wrong, extra or swapped digit would explain a number that should lie between two others. */
function isDigitAway(text: string, above: number, below: number): boolean {
  const [a, b] = [String(above), String(below)];
  const [shared] = differingParts(a, b);
  return Math.abs(text.length - a.length) <= 1 && shared > 0
    ? editsBetween(text.slice(0, shared + text.length - a.length), a.slice(0, shared)) <= 1
    : false;
}

function write(profile: ColumnProfile, text: string, meant: number): Fix | undefined {
  const written =
    profile.role === 'date'
      ? writeDate(profile, datePartsOf(meant))
      : Number.isInteger(meant) && meant >= 0 && /^(\p{L}[\p{L}_-]*)?\d+$/u.test(text)
        ? text.replace(SERIAL, (digits) => String(meant).padStart(digits[0] === '0' ? digits.length : 0, '0'))
        : undefined;
  return written === undefined ? undefined : { text: written, basis: 'inferred' };
}
