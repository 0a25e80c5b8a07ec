// Sorts a column's values by one trait, such as their shape or width, into classes.
import { sortByCode } from '../../table/sort-by-code';
import type { ColumnProfile } from '../context/column-profile';

export interface TraitClass<Trait> {
  trait: Trait;
  rows: number;
  /** The class's commonest value. */
  example: number;
  codes: Uint32Array;
}

/** Largest first. A value whose trait is undefined is left out. */
export function traitClasses<Trait>(
  { present, counts }: ColumnProfile,
  traitOf: (code: number) => Trait | undefined,
): TraitClass<Trait>[] {
  // Classes are numbered from 1, and 0 holds the values with no trait.
  const classes = new Map<Trait, Omit<TraitClass<Trait>, 'codes'> & { number: number }>();
  const classOf = new Uint32Array(counts.length);
  for (const code of present) {
    const trait = traitOf(code);
    if (trait === undefined) continue;
    let entry = classes.get(trait);
    if (!entry) classes.set(trait, (entry = { trait, rows: 0, example: code, number: classes.size + 1 }));
    entry.rows += counts[code];
    classOf[code] = entry.number;
    if (counts[code] > counts[entry.example]) entry.example = code;
  }
  const { sorted, starts } = sortByCode(present, classOf, classes.size + 1);
  return [...classes.values()]
    .map(({ number, ...entry }) => ({ ...entry, codes: sorted.subarray(starts[number], starts[number + 1]) }))
    .sort((a, b) => b.rows - a.rows);
}

/** The trait of each value's shape, worked out once for each shape. */
export function byShape<Trait>(
  { shapes, shapeOfValue }: ColumnProfile,
  traitOf: (shape: string) => Trait,
): (code: number) => Trait {
  const traits = shapes.map(traitOf);
  return (code) => traits[shapeOfValue[code]];
}
