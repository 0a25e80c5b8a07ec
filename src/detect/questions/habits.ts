// The habits of a column that are worth a question: padding, placeholders, separators, a unit, a second way to write dates.
import { sumOf } from '../../math';
import { isSerialDate } from '../../table/meaning/date';
import { isBlank, isErrorValue } from '../../table/meaning/missing';
import { holdsQuantities, shareOf, type ColumnProfile } from '../context/column-profile';
import { dateStyleOf, reformatDate } from '../explain/reformat';
import { editsBetween } from '../measure/likeness';
import { tidySpace } from '../measure/text-damage';
import { traitClasses } from '../measure/traits';
import type { Habit } from './columns';

const FEWEST_CELLS = 10;
const WITH_UNIT = /^(-?(?:0|[1-9]\d{0,11})(?:\.\d{1,4})?) ?(\p{L}+)\.?$/u;
const SHORT_FORMS = new Map(
  Object.entries({
    ounce: 'oz',
    pound: 'lb',
    gram: 'g',
    minute: 'min',
    hour: 'hr',
    year: 'yr',
    feet: 'ft',
    mile: 'mi',
  }),
);

/** What `rewrite` changes, if that is at least `share` of the column. */
function changesBy(
  { values, counts, codes }: ColumnProfile,
  share: number,
  rewrite: (text: string, code: number) => string | undefined,
): Map<number, string> {
  const changes = new Map<number, string>();
  values.forEach((text, code) => {
    const to = rewrite(text, code);
    if (to !== undefined && to !== text) changes.set(code, to);
  });
  const cells = sumOf(changes.keys(), (code) => counts[code]);
  return cells >= Math.max(FEWEST_CELLS, share * codes.length) ? changes : new Map();
}

export const padding: Habit = {
  kind: 'spacing',
  does: 'start or end with a space',
  changesIn: (profile) =>
    changesBy(profile, 0.1, (text) => (text === text.trim() || isBlank(text) ? undefined : tidySpace(text))),
};

const placeholders: Habit = {
  kind: 'placeholder',
  does: 'hold a placeholder where there is no value',
  changesIn(profile) {
    if (!holdsQuantities(profile)) return new Map();
    return changesBy(profile, 0.1, (text, code) =>
      profile.missing[code] && !isBlank(text) && !isErrorValue(text) ? '' : undefined,
    );
  },
};

const separators: Habit = {
  kind: 'format',
  does: 'have thousands separators, which many programs read as text',
  changesIn(profile) {
    if (profile.role !== 'number') return new Map();
    const [grouped, mark] = profile.decimalComma
      ? [/^-?\d{1,3}(\.\d{3})+(,\d+)?$/, '.']
      : [/^-?\d{1,3}(,\d{3})+(\.\d+)?$/, ','];
    return changesBy(profile, 0.5, (text) => (grouped.test(text) ? text.replaceAll(mark, '') : undefined));
  },
};

const oneUnit: Habit = {
  kind: 'format',
  does: 'carry the same unit after the number',
  changesIn(profile) {
    if (holdsQuantities(profile) || shareOf(profile, (text) => WITH_UNIT.test(text)) <= 0.5) return new Map();
    // Only one unit, however it is spelt, can be dropped without loss.
    const [{ trait: unit }] = traitClasses(profile, (code) => unitOf(profile.values[code]));
    const isOtherUnit = (other?: string): boolean =>
      other !== undefined && other !== unit && !(unit.length > 4 && editsBetween(other, unit) <= 3);
    if (profile.values.some((text) => isOtherUnit(unitOf(text)))) return new Map();
    return changesBy(profile, 0.5, (text) =>
      unitOf(text) === unit ? String(Number(WITH_UNIT.exec(text)![1])) : undefined,
    );
  },
};

function unitOf(text: string): string | undefined {
  const unit = WITH_UNIT.exec(text)?.[2]
    .toLowerCase()
    .replace(/(?<=..)s$/, '');
  return unit && (SHORT_FORMS.get(unit) ?? unit);
}

const secondDateStyle: Habit = {
  kind: 'format',
  does: 'write their date in another way than the rest',
  changesIn(profile) {
    if (profile.role !== 'date') return new Map();
    const styleOf = dateStyleOf(profile);
    const [usual, second] = traitClasses(profile, styleOf);
    if (!second) return new Map();
    return changesBy(profile, 0.02, (text, code) =>
      [usual.trait, undefined].includes(styleOf(code)) ? undefined : reformatDate(profile, text)?.text,
    );
  },
};

const serialDates: Habit = {
  kind: 'format',
  does: 'hold a spreadsheet’s number for a day in place of its date',
  changesIn(profile) {
    if (profile.role !== 'date') return new Map();
    return changesBy(profile, 0.02, (text) =>
      isSerialDate(text) ? reformatDate(profile, text)?.text : undefined,
    );
  },
};

export const HABITS = [padding, placeholders, separators, oneUnit, secondDateStyle, serialDates];
