// Numbers and dates that are impossible for the rest of their row, where other columns predict them closely.
import { createRandom, sampleIndices } from '../../random';
import { addClaim, type Claims } from '../claim';
import type { Subject } from '../subject';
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
  predicted: number;
  logged: boolean;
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
    const { at, logged } = scales[chosen];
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
        missesOfRow.set(row, [...(missesOfRow.get(row) ?? []), { column, size, line, predicted, logged }]);
      }
    }
  });
  for (const [row, misses] of missesOfRow) {
    // One wrong number throws off every line that uses it, and its own line the most.
    // In an exact relation all miss alike, and the cell that is rare or otherwise doubtful takes the blame.
    const guilt = ({ column, size }: Miss): number => {
      const { codes, counts } = subject.columns[column];
      return (
        4 * Math.log(Math.min(size, 50)) -
        0.5 * Math.log((counts[codes[row]] * counts.length) / subject.rowCount) +
        doubtOf(column, row) / 2
      );
    };
    const [worst, second] = misses.sort((a, b) => guilt(b) - guilt(a));
    const { column, size, line, predicted, logged } = worst;
    if (line.inputs.some((input) => doubtOf(measured[input], row) > 0)) continue;
    const lead = second ? 2 * (guilt(worst) - guilt(second)) - 1.5 : Infinity;
    const names = line.inputs.map((input) => columnName(subject, measured[input])).join(', ');
    const amount = Number((logged ? Math.exp(predicted) : predicted).toPrecision(line.exact ? 12 : 3));
    const about =
      subject.columns[column].role === 'date' ? 'another date' : `${line.exact ? '' : 'about '}${amount}`;
    const reason = `In other rows this follows closely from ${names}, which here would give ${about}.`;
    const odds =
      Math.min(3, lead, 3 * Math.log(size / (subject.columns[column].role === 'date' ? 40 : 8))) -
      40 * Math.max(0, line.strays - 0.02);
    addClaim(claims[column], row, { odds, kind: 'outlier', reason });
  }
  return { claims, misfits };
}
