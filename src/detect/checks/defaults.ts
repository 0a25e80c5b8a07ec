// A value that was filled in for many rows: it conflicts with most of them, or goes with many values of a column
// where other values go with one.
import { count } from '../../format-count';
import { bestOf, sumOf } from '../../math';
import { memoise } from '../../memoise';
import { defineCheck } from '../check';
import { rowsOfValue } from '../context/column-profile';
import { groupRows, rowsWhere } from '../context/groups';
import { strength } from '../context/keys';
import type { RowContext } from '../context/row-context';
import { recordOf } from '../context/table-context';
import { COHORT, measureCohort, recordsWith } from '../measure/cohort';
import { columnName } from '../wording';

/** How the values of a column pair up with those of `target`, a column that it predicts. */
interface Pairing {
  target: number;
  keyStrength: number;
  /** By code: how many of the target's values it goes with. 0 for a value that does not recur. */
  partners: Uint32Array;
  /** The share of the recurring values that go with one. */
  faithful: number;
}

const FEWEST_RECORDS = 5;
const FEWEST_VALUES = 10;
const FEWEST_PARTNERS = 5;
/** Only so many of a column's commonest values are looked at. */
const MOST_VALUES = 30;
const FIRM = 0.65;
const MOSTLY_FAITHFUL = 0.75;

export const defaults = defineCheck({
  name: 'defaults',
  scope: 'record',
  measurements: {
    ...COHORT,
    /** The share of the value's records that break a dependency, and that a key bears out. */
    violating: 1,
    supported: -1,
    support: -1,
    /** Its records, over those of a typical value. */
    standing: 1,
    /** From its `Pairing`, with the partners for each of its records. */
    partners: 1,
    partnerShare: 1,
    keyStrength: 0,
    faithful: 1,
    /** From the fit of its own keys: the largest share of errors that are a few favourites. */
    favoured: 1,
  },
  *measure(context: RowContext, column) {
    const { columns, clean } = context;
    const { present, counts, trusted } = columns[column];
    const { violations, support } = context.votes[column];
    if (present.length < FEWEST_VALUES) return;
    const pairings = pairingsOf(context, column);
    const isKeyed = context.keys[column].some((key) => strength(key) > FIRM);
    if (pairings.length === 0 && !isKeyed) return;
    const violationsOfValue = new Uint32Array(counts.length);
    for (const row of violations.keys()) violationsOfValue[columns[column].codes[row]]++;
    const common = present.filter((code) => counts[code] >= FEWEST_RECORDS && !trusted?.[code]);
    for (const code of common.sort((a, b) => counts[b] - counts[a]).subarray(0, MOST_VALUES)) {
      const pairing = bestOf(pairings, ({ partners, keyStrength }) => partners[code] * keyStrength);
      const partners = pairing?.partners[code] ?? 0;
      const isWidespread = partners >= FEWEST_PARTNERS;
      if (!isWidespread && violationsOfValue[code] < FEWEST_RECORDS) continue;
      const records = recordsWith(context, column, [code]);
      // Records that differ only by other faults count once.
      const rows = rowsWhere(records, (row) => recordOf(clean, row) === row);
      if (rows.length < FEWEST_RECORDS || rows.length > 0.3 * clean.firstRows.length) continue;
      const violating = isKeyed ? rowsWhere(rows, (row) => violations.has(row)) : [];
      if (violating.length < Math.max(FEWEST_RECORDS, rows.length / 2) && !isWidespread) continue;
      const measured = {
        ...measureCohort(context, rows, [column]).measured,
        violating: violating.length / rows.length,
        supported: sumOf(rows, (row) => support[row] > 2) / rows.length,
        standing: (rows.length * present.length) / clean.firstRows.length,
        favoured: Math.max(0, ...(violations.get(violating[0]) ?? []).map(({ fit }) => fit.favoured)),
        partners,
        partnerShare: partners / rows.length,
        keyStrength: pairing?.keyStrength ?? 0,
        faithful: pairing?.faithful ?? 0,
      };
      const reason = (): string => {
        if (!pairing || !isWidespread)
          return `This value conflicts with its row in ${count(sumOf(records, (row) => violations.has(row)))} of the ${count(records.length)} different rows that hold it.`;
        const seen = new Set(
          rowsOfValue(columns[column], code).map((row) => columns[pairing.target].codes[row]),
        );
        return `Most values go with one ${columnName(context, pairing.target)}; this one goes with ${count(seen.size)}, as a default would.`;
      };
      const kind = isWidespread ? 'sentinel' : 'dependency';
      for (const row of records)
        yield { at: row, kind, measured: { ...measured, support: support[row] }, reason };
    }
  },
});

/** By column: the columns that it firmly predicts by itself. */
const predictedBy = memoise(({ keys }: RowContext) => {
  const predicted = keys.map((): Pick<Pairing, 'target' | 'keyStrength'>[] => []);
  for (const [target, found] of keys.entries()) {
    for (const key of found.filter((each) => each.columns.length === 1 && strength(each) > FIRM))
      predicted[key.columns[0]].push({ target, keyStrength: strength(key) });
  }
  return predicted;
});

function pairingsOf(context: RowContext, column: number): Pairing[] {
  const { columns, clean } = context;
  const predicted = predictedBy(context)[column];
  if (predicted.length === 0) return [];
  const { rows, starts } = groupRows(clean.codes, [column], clean.firstRows);
  return predicted.flatMap(({ target, keyStrength }) => {
    const partners = new Uint32Array(columns[column].values.length);
    const lastGroup = new Int32Array(columns[target].values.length).fill(-1);
    for (let group = 0; group + 1 < starts.length; group++) {
      for (let at = starts[group]; at < starts[group + 1]; at++) {
        const partner = clean.codes[target][rows[at]];
        if (partner < 0 || lastGroup[partner] === group) continue;
        lastGroup[partner] = group;
        partners[clean.codes[column][rows[at]]]++;
      }
    }
    const faithful = sumOf(partners, (each) => each === 1) / (starts.length - 1);
    return faithful >= MOSTLY_FAITHFUL ? { target, keyStrength, partners, faithful } : [];
  });
}
