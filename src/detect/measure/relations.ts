// The columns of numbers and dates that others predict closely.
import { spreadSample, sumOf } from '../../math';
import { memoise } from '../../memoise';
import { holdsQuantities } from '../context/column-profile';
import { unrounded } from '../../table/stored';
import type { CleanContext } from '../context/row-context';
import { fitLine, type Line } from './line';

export interface Relation {
  line: Line;
  /** The columns that it reads. */
  inputs: number[];
  isLogged: boolean;
  /** What the rest of a row gives, and how many typical misses the cell lies from that. NaN where a cell has no number. */
  expectedAt(row: number): number;
  missAt(row: number): number;
}

const SAMPLE_ROWS = 600;
const FEWEST_ROWS = 50;
const FEWEST_VALUES = 8;
const MOST_COLUMNS = 40;

/** A cell's number in the clean view, or NaN. */
export function numberAt({ columns, clean }: CleanContext, column: number, row: number): number {
  const code = clean.codes[column][row];
  return code < 0 ? NaN : unrounded(columns[column], row, columns[column].numbers[code]);
}

export function quantityColumns({ columns }: CleanContext): number[] {
  return [...columns.keys()]
    .filter((column) => holdsQuantities(columns[column]) && columns[column].present.length >= FEWEST_VALUES)
    .slice(0, MOST_COLUMNS);
}

/** Whole numbers that nearly all differ and step by one: they count the rows, and measure nothing. */
function isRowNumber(context: CleanContext, column: number, sample: number[]): boolean {
  const steps = sumOf(
    sample,
    (row) => Math.abs(numberAt(context, column, row) - numberAt(context, column, row - 1)) === 1,
  );
  return (
    context.columns[column].role === 'number' &&
    steps > 0.7 * sample.length &&
    context.columns[column].openness > 0.9
  );
}

/** By column. */
export const relationsOf = memoise((context: CleanContext): (Relation | undefined)[] => {
  const sample = spreadSample(context.firstRows, SAMPLE_ROWS);
  const measured = quantityColumns(context).filter((column) => !isRowNumber(context, column, sample));
  const relations: (Relation | undefined)[] = [];
  if (measured.length < 2 || sample.length < FEWEST_ROWS) return relations;
  // Sums are straight on the plain scale, and products and proportions on the log scale.
  for (const isLogged of [false, true]) {
    const scaled = (column: number, row: number): number => {
      const number = numberAt(context, column, row);
      return isLogged ? Math.log(number > 0 ? number : NaN) : number;
    };
    const data = measured.map((column) => Float64Array.from(sample, (row) => scaled(column, row)));
    measured.forEach((column, index) => {
      const line = relations[column]?.line.exact ? undefined : fitLine(data, index);
      if (!line || line.tightness <= (relations[column]?.line.tightness ?? 0)) return;
      const inputs = line.inputs.map((input) => measured[input]);
      const predict = (row: number): number => {
        let predicted = line.intercept;
        for (let term = 0; term < inputs.length; term++)
          predicted += line.slopes[term] * scaled(inputs[term], row);
        return predicted;
      };
      const missAt = (row: number): number => {
        const predicted = predict(row);
        return Math.abs(scaled(column, row) - predicted) / line.typicalMiss(predicted);
      };
      const expectedAt = (row: number): number => (isLogged ? Math.exp(predict(row)) : predict(row));
      relations[column] = { line, inputs, isLogged, expectedAt, missAt };
    });
  }
  return relations;
});
