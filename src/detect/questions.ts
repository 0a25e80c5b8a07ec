// An oddity that most of a column shares is one question about the column, with the change that a yes would make.
import { isBlank, isErrorValue } from '../table/meaning/missing';
import { parseNumber } from '../table/meaning/number';
import type { ColumnFinding, Kind } from './findings';
import { shareOf, type Profile } from './profile';
import type { Subject } from './subject';
import { tidySpace } from './values/damage';
import { count, quote } from './wording';

interface Habit {
  kind: Kind;
  /** The share of a column's rows that must have it. */
  share: number;
  /** Completes "214 of 215 cells". */
  does: string;
  /** What the text becomes, or the text itself where it does not have the habit. */
  rewrite: (text: string, code: number) => string;
}

const WITH_UNIT = /^(-?\d+(?:\.\d+)?) ?(\p{L}+)\.?$/u;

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
  } else if (shareOf(profile, (text) => WITH_UNIT.test(text)) > 0.5) {
    // Only one unit, however it is spelt, can be dropped without loss.
    const initialOf = (text: string): string | undefined => WITH_UNIT.exec(text)?.[2].toLowerCase();
    const units = new Set(profile.values.map(initialOf).filter((unit) => unit !== undefined));
    const [shortest] = [...units].sort((a, b) => a.length - b.length);
    const rewrite = (text: string): string =>
      isSpelling(initialOf(text), shortest) ? String(parseNumber(WITH_UNIT.exec(text)![1])) : text;
    if (shareOf(profile, (text) => WITH_UNIT.test(text) && rewrite(text) === text) < 0.05) {
      habits.push({ kind: 'format', share: 0.5, does: 'carry a unit after the number', rewrite });
    }
  }
  return habits;
}

/** `ounce` for `oz`, or `mins` for `min`: the same word, written out. Two short units are two units. */
function isSpelling(unit: string | undefined, short: string): boolean {
  return (
    unit === short ||
    unit === `${short}s` ||
    (unit !== undefined && unit.length > 4 && unit[0] === short[0] && short.length > 1)
  );
}

export function askAboutColumns(subject: Subject): ColumnFinding[] {
  // A trusted file shows what its owner wants, so whatever departs from it is a finding about a cell.
  if (subject.trustedRows > 0) return [];
  return subject.columns.flatMap((profile, column) => {
    const { values, counts, role } = profile;
    return (role === 'ignored' ? [] : habitsOf(profile)).flatMap(({ kind, share, does, rewrite }) => {
      const codes = [...values.keys()].filter((code) => rewrite(values[code], code) !== values[code]);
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
