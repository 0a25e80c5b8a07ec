// The classes of a column's values that a larger class outnumbers, with what tells a slip from a second habit.
import { sumOf } from '../../math';
import type { Direction } from '../check';
import type { TableContext } from '../context/table-context';
import { COHORT, measureValues } from './cohort';
import { traitClasses, type TraitClass } from './traits';

export const MINORITY = {
  ...COHORT,
  /** The share of rows in the largest class, and in all the classes that dwarf this one. */
  usualShare: 1,
  dwarfedShare: 1,
  /** The distinct values in the largest class, and in this one. */
  usualValues: 1,
  classValues: 0,
  /** How many classes there are, and how many of them are larger than this one but not the largest. */
  classes: 0,
  largerClasses: -1,
  /** The share of rows in classes of one value: the chance that a new value brings a new class. */
  strayShare: 0,
} satisfies Record<string, Direction>;

export interface Minority<Trait> extends TraitClass<Trait> {
  usual: TraitClass<Trait>;
  /** Rows to which the trait applies. */
  total: number;
  measured: Record<keyof typeof MINORITY, number>;
}

/** With more classes than this, the trait follows no rule. */
const MOST_CLASSES = 400;
/** One class dwarfs another that it outnumbers this many times. */
const DWARFS = 4;

/** Gives nothing where the largest class has under `leastUsual` of the rows. */
export function findMinorities<Trait>(
  context: TableContext,
  column: number,
  traitOf: (code: number) => Trait | undefined,
  leastUsual: number = 0.5,
): Minority<Trait>[] {
  const classes = traitClasses(context.columns[column], traitOf);
  const [usual] = classes;
  const total = sumOf(classes, ({ rows }) => rows);
  if (classes.length < 2 || classes.length > MOST_CLASSES || usual.rows < leastUsual * total) return [];
  const strayShare = sumOf(classes.slice(1), ({ rows, codes }) => (codes.length === 1 ? rows : 0)) / total;
  return classes
    .filter(({ rows }) => 1.5 * rows <= usual.rows)
    .map((minority) => ({
      ...minority,
      usual,
      total,
      measured: {
        ...measureValues(context, column, minority.codes),
        usualShare: usual.rows / total,
        dwarfedShare: sumOf(classes, ({ rows }) => (rows >= DWARFS * minority.rows ? rows : 0)) / total,
        usualValues: usual.codes.length,
        classValues: minority.codes.length,
        classes: classes.length,
        largerClasses: sumOf(classes, ({ rows }) => rows > minority.rows) - 1,
        strayShare,
      },
    }));
}
