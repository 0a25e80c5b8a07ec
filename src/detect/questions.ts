// An oddity that most of a column shares is one question about the column, with the change that a yes would make.
import { count } from '../counting';
import { isBlank, isErrorValue } from '../table/meaning/missing';
import type { ColumnFinding, Kind } from './findings';
import { shareOf, type Profile } from './profile';
import type { Subject } from './subject';
import { tidySpace } from './values/damage';
import { editsBetween } from './values/likeness';
import { traitClasses } from './values/traits';
import { quote } from './wording';

interface Habit {
  kind: Kind;
  /** The share of a column's rows that must have it. */
  share: number;
  /** Completes "214 of 215 cells". */
  does: string;
  /** What the text becomes, or the text itself where it does not have the habit. */
  rewrite: (text: string, code: number) => string;
}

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

function habitsOf(profile: Profile): Habit[] {
  const { role, missing, decimalComma } = profile;
  const habits: Habit[] = [
    {
      kind: 'spacing',
      share: 0.1,
      does: 'start or end with a space',
      rewrite: (text) => (text === text.trim() || isBlank(text) ? text : tidySpace(text)),
    },
  ];
  if (role === 'number' || role === 'date') {
    const rewrite = (text: string, code: number): string =>
      missing[code] && !isBlank(text) && !isErrorValue(text) ? '' : text;
    habits.push({
      kind: 'placeholder',
      share: 0.1,
      does: 'hold a placeholder where there is no value',
      rewrite,
    });
  }
  if (role === 'number') {
    const grouped = decimalComma ? /^-?\d{1,3}(\.\d{3})+(,\d+)?$/ : /^-?\d{1,3}(,\d{3})+(\.\d+)?$/;
    const rewrite = (text: string): string =>
      grouped.test(text) ? text.replaceAll(decimalComma ? '.' : ',', '') : text;
    habits.push({
      kind: 'format',
      share: 0.5,
      does: 'have thousands separators, which many programs read as text',
      rewrite,
    });
  } else if (role !== 'date' && shareOf(profile, (text) => WITH_UNIT.test(text)) > 0.5) {
    // Only one unit, however it is spelt, can be dropped without loss.
    const [{ trait: unit }] = traitClasses(profile, (code) => unitOf(profile.values[code]));
    const rewrite = (text: string): string =>
      unitOf(text) === unit ? String(Number(WITH_UNIT.exec(text)![1])) : text;
    const isOtherUnit = (other?: string): boolean =>
      other !== undefined && other !== unit && !(unit.length > 4 && editsBetween(other, unit) <= 3);
    if (!profile.values.some((text) => isOtherUnit(unitOf(text)))) {
      habits.push({ kind: 'format', share: 0.5, does: 'carry a unit after the number', rewrite });
    }
  }
  return habits;
}

function unitOf(text: string): string | undefined {
  const unit = WITH_UNIT.exec(text)?.[2]
    .toLowerCase()
    .replace(/(?<=..)s$/, '');
  return unit && (SHORT_FORMS.get(unit) ?? unit);
}

export function askAboutColumns(subject: Subject): ColumnFinding[] {
  // A trusted file shows what its owner wants, so whatever departs from it is a finding about a cell.
  if (subject.trustedRows > 0) return [];
  return subject.columns.flatMap((profile, column) => {
    const { values, counts, role } = profile;
    return (role === 'ignored' ? [] : habitsOf(profile)).flatMap(({ kind, share, does, rewrite }) => {
      const codes: number[] = [];
      values.forEach((text, code) => rewrite(text, code) !== text && codes.push(code));
      const cells = codes.reduce((sum, code) => sum + counts[code], 0);
      if (cells < Math.max(5, share * subject.rowCount)) return [];
      const changes = codes
        .sort((a, b) => counts[b] - counts[a])
        .map((code): [string, string] => [values[code], rewrite(values[code], code)]);
      const reason = `${count(cells)} of ${count(subject.rowCount)} cells ${does}, such as ${quote(changes[0][0])}.`;
      return [{ column, score: 0.6, kind, reason, changes }];
    });
  });
}
