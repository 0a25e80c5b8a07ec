// Numbers and dates that are impossible for the rest of their row, where other columns predict them closely.
import { createRandom, sampleIndices } from '../../random';
import { cellText } from '../../table/table';
import { addClaim, type Claims } from '../claim';
import type { Subject } from '../subject';
import { editsBetween } from '../values/likeness';
import { columnName } from '../wording';
import type { Misfit } from './conflicts';
import type { Witnesses } from './groups';
import { fitLine, type Line } from './line';

const SAMPLE_ROWS = 2000;
const FEWEST_ROWS = 50;
const MOST_COLUMNS = 40;

/** By column. */
interface Relations {
  claims: Claims[];
  misfits: (Misfit | undefined)[];
}

interface Miss {
  column: number;
  /** The miss, in typical misses. */
  size: number;
  line: Line;
  /** What the line gives, rounded, and whether the column has values that far out. */
  expected: number;
  believable: boolean;
}

/** `doubtOf` gives the log odds against a cell from other checks. */
export function checkRelations(
  subject: Subject,
  witnesses: Witnesses,
  doubtOf: (column: number, row: number) => number,
): Relations {
  const claims = subject.columns.map((): Claims => new Map());
  const misfits: Relations['misfits'] = [];
  const measured = [...subject.columns.keys()]
    .filter(
      (column) =>
        ['number', 'date'].includes(subject.columns[column].role) &&
        subject.columns[column].present.length >= 8,
    )
    .slice(0, MOST_COLUMNS);
  const { firstRows } = subject;
  const sample = sampleIndices(createRandom(0), firstRows.length, SAMPLE_ROWS).map((at) => firstRows[at]);
  if (measured.length < 2 || sample.length < FEWEST_ROWS) return { claims, misfits };
  // Sums are straight on the plain scale, and products and proportions on the log scale.
  const scales = [false, true].map((logged) => {
    const scaled = measured.map((column) =>
      subject.columns[column].numbers.map((x) => (logged ? Math.log(x > 0 ? x : NaN) : x)),
    );
    const at = (index: number, row: number): number =>
      scaled[index][witnesses.codes[measured[index]][row]] ?? NaN;
    return {
      logged,
      at,
      data: measured.map((_, index) => Float64Array.from(sample, (row) => at(index, row))),
    };
  });
  const missesOfRow = new Map<number, Miss[]>();
  measured.forEach((column, index) => {
    const fits = scales.map(({ data }) => fitLine(data, index));
    const chosen = (fits[1]?.tightness ?? 0) > (fits[0]?.tightness ?? 0) ? 1 : 0;
    const line = fits[chosen];
    if (!line) return;
    const { at, logged, data } = scales[chosen];
    const seen = data[index].filter(Number.isFinite);
    const [lowest, highest] = [Math.min(...seen), Math.max(...seen)];
    const predict = (row: number): number => {
      let predicted = line.intercept;
      for (let term = 0; term < line.inputs.length; term++)
        predicted += line.slopes[term] * at(line.inputs[term], row);
      return predicted;
    };
    const misfit = (row: number, predicted: number = predict(row)): number =>
      Math.abs(at(index, row) - predicted) / line.typicalMiss(predicted);
    misfits[column] = misfit;
    for (const row of firstRows) {
      const predicted = predict(row);
      const size = misfit(row, predicted);
      if (size > 3 && row >= subject.trustedRows) {
        const expected = Number((logged ? Math.exp(predicted) : predicted).toPrecision(line.exact ? 10 : 3));
        const believable = !line.exact || (predicted >= lowest && predicted <= highest);
        missesOfRow.set(row, [...(missesOfRow.get(row) ?? []), { column, size, line, expected, believable }]);
      }
    }
  });
  for (const [row, misses] of missesOfRow) {
    const [worst, second] = misses
      .map((miss) => ({ ...miss, guilt: guiltOf(subject, row, miss) + doubtOf(miss.column, row) / 2 }))
      .sort((a, b) => b.guilt - a.guilt || b.column - a.column);
    const { column, size, line, expected } = worst;
    const inputs = line.inputs.map((input) => measured[input]);
    if (inputs.some((input) => doubtOf(input, row) > 0)) continue;
    const isDate = subject.columns[column].role === 'date';
    const lead = second ? 2 * (worst.guilt - second.guilt) - 1.5 : Infinity;
    // A broken sum is worth a look even where any of its cells could be the wrong one.
    const blame = line.exact ? Math.max(1.6, lead) : lead;
    const odds =
      Math.min(3, blame, 3 * Math.log(size / (isDate ? 40 : 8))) - 40 * Math.max(0, line.strays - 0.02);
    const names = inputs.map((input) => columnName(subject, input)).join(', ');
    const amount = isDate ? 'another date' : `${line.exact ? '' : 'about '}${expected}`;
    const reason = `In other rows this follows ${line.exact ? 'exactly' : 'closely'} from ${names}, which here would give ${amount}.`;
    const isPlain = /^-?\d+(\.\d+)?$/.test(cellText(subject, row, column));
    const suggestion = line.exact && isPlain && lead > 1.5 ? String(expected) : undefined;
    addClaim(claims[column], row, { odds, kind: 'outlier', reason, suggestion });
  }
  return { claims, misfits };
}

/**
 * One wrong number throws off every line that uses it, and its own line the most. In an exact relation all miss
 * alike, so it also counts whether the cell is rare, and whether what it should be is believable and a slip away.
 */
function guiltOf(subject: Subject, row: number, { column, size, expected, line, believable }: Miss): number {
  const { codes, counts, values } = subject.columns[column];
  const commonness = Math.log((counts[codes[row]] * counts.length) / subject.rowCount);
  const slip = line.exact && editsBetween(String(Number(values[codes[row]])), String(expected)) === 1;
  return 4 * Math.log(Math.min(size, 50)) - commonness / 2 + (slip ? 1.5 : 0) - (believable ? 0 : 3);
}
