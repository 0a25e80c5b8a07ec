// Sorts a column's values by one trait, such as their shape or width, to tell the usual from the odd.
import { sortByCode } from '../../table/sort-by-code';
import { logit } from '../claim';
import type { Profile } from '../profile';

export interface TraitClass<Trait> {
  trait: Trait;
  rows: number;
  /** The class's commonest value. */
  example: number;
  codes: Uint32Array;
}

export interface OddClass<Trait> extends TraitClass<Trait> {
  /** Log odds that a row falls in a class that dwarfs this one. */
  dominance: number;
  /** How many classes do. */
  usualClasses: number;
  usual: TraitClass<Trait>;
  /** Rows to which the trait applies. */
  total: number;
}

/** Largest first. A value whose trait is undefined is left out. */
export function traitClasses<Trait>(
  { present, counts }: Profile,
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

/** The classes that others outnumber `factor` times over. Only a class with a twentieth of the rows can be usual. */
export function oddClasses<Trait>(
  profile: Profile,
  traitOf: (code: number) => Trait | undefined,
  factor: number = 4,
): OddClass<Trait>[] {
  const classes = traitClasses(profile, traitOf);
  const total = classes.reduce((sum, { rows }) => sum + rows, 0);
  const large = classes.filter(({ rows }) => rows >= total / 20);
  return classes.flatMap((entry) => {
    const usual = large.filter(({ rows }) => rows >= factor * entry.rows);
    if (usual.length === 0) return [];
    const dominance = logit(usual.reduce((sum, { rows }) => sum + rows, 0) / (total + 2));
    return [{ ...entry, dominance, usualClasses: usual.length, usual: usual[0], total }];
  });
}

/** Whether many different values fill neighbouring rows: a stretch of the table, such as its early years, not slips. */
export function comeInRuns({ codes, values }: Profile, odd: ArrayLike<number>): boolean {
  if (odd.length < 10) return false;
  const member = new Uint8Array(values.length);
  for (let at = 0; at < odd.length; at++) member[odd[at]] = 1;
  let rows = 0;
  let following = 0;
  for (let row = 1; row < codes.length; row++) {
    rows += member[codes[row]];
    following += member[codes[row]] & member[codes[row - 1]];
  }
  return following > 0.5 * rows;
}
