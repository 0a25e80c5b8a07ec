// With a trusted file: values and forms that turn up more often than the trusted rows would lead one to expect.
import { count } from '../../format-count';
import { sumOf } from '../../math';
import { defineCheck, type Observation } from '../check';
import { standardOf, type ColumnProfile } from '../context/column-profile';
import { reformatDate } from '../explain/reformat';
import { byShape, traitClasses } from '../measure/traits';

const MEASUREMENTS = {
  isForm: 0,
  /** The rows that should bring something new, going by what the trusted rows hold once, and how many times more do. */
  expectedNew: -1,
  excess: 1,
  classRows: 0,
  classValues: 0,
  trustedCells: 1,
} as const;

export const novelty = defineCheck({
  name: 'novelty',
  scope: 'value',
  measurements: MEASUREMENTS,
  *measure({ columns }, column) {
    const profile = columns[column];
    if (standardOf(profile) === profile) return;
    const form = byShape(profile, (shape) => shape.replace(/[aA]+(?:[ '’,.&-]+[aA]+)*\.?/g, 'a'));
    const endsInZero = (code: number): boolean =>
      profile.role === 'number' && /[.,]\d*0$/.test(profile.values[code]);
    yield* unseenClasses(profile, (code) => `${form(code)} ${endsInZero(code)}`, true);
    if (profile.role !== 'date' && profile.openness < 0.2)
      yield* unseenClasses(profile, (code) => code, false);
  },
});

function* unseenClasses<Trait>(
  profile: ColumnProfile,
  traitOf: (code: number) => Trait,
  isForm: boolean,
): Iterable<Observation<keyof typeof MEASUREMENTS>> {
  const trustedCells = standardOf(profile).filled;
  const classes = traitClasses(profile, traitOf).map((each) => ({
    ...each,
    known: sumOf(each.codes, (code) => profile.trusted![code]),
  }));
  const unseen = classes.filter(({ known }) => known === 0);
  const ownCells = profile.filled - trustedCells;
  const expectedNew = ((sumOf(classes, ({ known }) => known === 1) + 0.5) * ownCells) / trustedCells;
  const excess = sumOf(unseen, ({ rows }) => rows) / expectedNew;
  const reason = (): string =>
    `None of the ${count(trustedCells)} trusted cells ${isForm ? 'is written this way' : 'holds this value'}.`;
  for (const { codes, rows } of unseen) {
    const measured = {
      isForm,
      expectedNew,
      excess,
      classRows: rows,
      classValues: codes.length,
      trustedCells,
    };
    for (const code of codes) {
      const fix = profile.role === 'date' ? reformatDate(profile, profile.values[code]) : undefined;
      yield { at: code, kind: isForm ? 'format' : 'unexpected', measured, reason, fix };
    }
  }
}
