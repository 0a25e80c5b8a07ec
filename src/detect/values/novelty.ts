// With a trusted file: what turns up in the table far more often than the trusted rows would lead one to expect.
import { count } from '../../counting';
import { addClaim, type Claims } from '../claim';
import type { Kind } from '../findings';
import type { Profile } from '../profile';
import { traitClasses } from './traits';

/**
 * Log odds that a row in a class which no trusted row has is there by error. After Good and Turing, the classes seen
 * once among the trusted rows tell how many rows should bring a new one. `rows` includes the `known` ones.
 */
export function excessOfUnseen(classes: { known: number; rows: number }[]): number {
  const sum = (of: (entry: { known: number; rows: number }) => number): number =>
    classes.reduce((total, entry) => total + of(entry), 0);
  const ownPerTrusted = sum(({ known, rows }) => rows - known) / (sum(({ known }) => known) || 1);
  const expected = (sum(({ known }) => Number(known === 1)) + 0.5) * ownPerTrusted;
  const found = sum(({ known, rows }) => (known === 0 ? rows : 0));
  return Math.log(Math.max(0.05, (found - Math.sqrt(expected)) / expected - 1));
}

export function checkNovelty(profile: Profile, trusted: Uint32Array): Claims {
  const claims: Claims = new Map();
  const { values, shapes, shapeOfValue, role, present } = profile;
  const trustedRows = present.reduce((sum, code) => sum + trusted[code], 0);
  const ownRows = profile.filled - trustedRows;
  if (trustedRows === 0) return claims;

  const compare = <Trait>(
    traitOf: (code: number) => Trait,
    judge: (odds: number, rows: number) => [number, Kind],
    what: string,
  ): void => {
    const classes = traitClasses(profile, traitOf).map((entry) => ({
      ...entry,
      known: entry.codes.reduce((sum, code) => sum + trusted[code], 0),
    }));
    const unseen = classes.filter(({ known }) => known === 0);
    const excess = excessOfUnseen(classes);
    const reason = `None of the ${count(trustedRows)} trusted rows has ${what}.`;
    for (const { codes, rows } of unseen) {
      const [odds, kind] = judge(excess, rows);
      for (const code of codes) addClaim(claims, code, { odds: Math.min(5, odds), kind, reason });
    }
  };

  // A form that keeps coming, and that the trusted rows never show, is no accident of the sample.
  const asForm = (odds: number, rows: number): [number, Kind] => [
    Math.max(
      rows > 1 ? odds : odds - 1,
      (rows - 1) * Math.log(1 + trustedRows / ownRows) - (role === 'text' ? 8 : 4),
    ),
    'format',
  ];
  const patterns = shapes.map((shape) => shape.replace(/[aA]+(?:[ '’,.&-]+[aA]+)*\.?/g, 'a'));
  compare((code) => patterns[shapeOfValue[code]], asForm, 'a value written this way');
  if (role === 'number')
    compare((code) => /[.,]\d*0$/.test(values[code]), asForm, 'a number written this way');
  if (role === 'category' || (role !== 'date' && present.length < 30 && profile.openness < 0.02)) {
    // A new value that many rows hold is more likely a new category than a mistake.
    const asValue = (odds: number, rows: number): [number, Kind] =>
      rows >= 5 ? [Math.min(odds, -1), 'new-value'] : [odds - 1, 'unexpected'];
    compare((code) => code, asValue, 'this value');
  }
  return claims;
}
