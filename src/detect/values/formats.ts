// Values that are written unlike the rest of their column.
import { count } from '../../counting';
import { parseDate } from '../../table/meaning/date';
import { addClaim, clamp, type Claims } from '../claim';
import type { Kind } from '../findings';
import { shareOf, type Profile } from '../profile';
import { quote } from '../wording';
import { comeInRuns, oddClasses, traitClasses, type OddClass } from './traits';

interface Rule<Trait> {
  traitOf: (code: number) => Trait | undefined;
  /** Log odds for a class that nine rows in ten stand against. */
  odds: number | ((odd: OddClass<Trait>) => number);
  /** What the usual values do, to follow "214 of 215 values". */
  usual: (trait: Trait, example: string) => string;
  factor?: number;
  kind?: Kind;
}

const NINE_IN_TEN = Math.log(9);
const lookLike = (_: unknown, example: string): string => `look like ${quote(example)}`;

export function checkFormats(profile: Profile): Claims {
  const claims: Claims = new Map();
  const apply = <Trait>(rule: Rule<Trait>): void => applyRule(profile, rule, claims);
  if (profile.role === 'number') numberRules(profile).forEach(apply);
  else if (profile.role === 'date') dateRules(profile).forEach(apply);
  else textRules(profile).forEach(apply);
  return claims;
}

function applyRule<Trait>(profile: Profile, rule: Rule<Trait>, claims: Claims): void {
  const { values, counts } = profile;
  for (const odd of oddClasses(profile, rule.traitOf, rule.factor)) {
    const { usual, total } = odd;
    const base = typeof rule.odds === 'number' ? rule.odds : rule.odds(odd);
    const odds =
      base +
      clamp(1.2 * (odd.dominance - NINE_IN_TEN), -4, 2) -
      1.5 * Math.log(odd.usualClasses) -
      Math.max(0, Math.log(odd.rows / (2 + 0.03 * total)));
    const reason = `${count(usual.rows)} of ${count(total)} values ${rule.usual(usual.trait, values[usual.example])}; this one does not.`;
    for (const code of odd.codes) {
      // An oddity that is always the same text is more often a label with a meaning than a slip.
      const meant =
        Math.max(counts[code] / odd.rows, profile.role === 'category' ? 0.8 : 0) *
        Math.min(3, Math.log(counts[code]));
      addClaim(claims, code, { odds: odds - meant, kind: rule.kind ?? 'format', reason });
    }
  }
}

/** The trait of each value's shape, worked out once for each shape. */
function byShape<Trait>(
  { shapes, shapeOfValue }: Profile,
  traitOf: (shape: string) => Trait,
): (code: number) => Trait {
  const traits = shapes.map(traitOf);
  return (code) => traits[shapeOfValue[code]];
}

function numberRules(profile: Profile): Rule<string | undefined>[] {
  const { values, numbers, decimalComma } = profile;
  const ofNumbers =
    (traitOf: (code: number) => string | undefined) =>
    (code: number): string | undefined =>
      Number.isNaN(numbers[code]) ? undefined : traitOf(code);
  const point = decimalComma ? ',' : '.';
  const decimals = (code: number): number => /^\d*/.exec(values[code].split(point)[1] ?? '')![0].length;
  const units = byShape(profile, (shape) => shape.replace(/[9.,'’\s+\-−()aA]/g, ''));
  return [
    {
      traitOf: (code) => (Number.isNaN(numbers[code]) ? 'text' : 'number'),
      odds: 2.2,
      usual: () => 'read as numbers',
      factor: 2,
    },
    { traitOf: ofNumbers(units), odds: 6, usual: lookLike, factor: 1.5 },
    {
      traitOf: ofNumbers((code) =>
        /^-?0\d/.test(values[code]) ? 'padded' : /^-?[.,]/.test(values[code]) ? 'bare' : 'plain',
      ),
      odds: ({ usual }) => (usual.trait === 'plain' ? 0.5 : -Infinity),
      usual: lookLike,
    },
    {
      traitOf: ofNumbers((code) => /[.,](?=\d{1,2}\D*$|\d{4,}\D*$)/.exec(values[code])?.[0]),
      odds: 3,
      usual: (mark) => `use ${quote(mark ?? '')} as their decimal mark`,
      factor: 1.5,
    },
    {
      traitOf: ofNumbers((code) =>
        Math.abs(numbers[code]) < 1000 ? undefined : String(/\d\D\d{3}/.test(values[code].split(point)[0])),
      ),
      odds: 1.5,
      usual: (_, example) => `from 1,000 up look like ${quote(example)}`,
    },
    {
      traitOf: ofNumbers((code) => String(decimals(code))),
      // Dropped trailing zeros leave a tenth of a column with fewer decimals, so only a stricter habit counts.
      odds: ({ trait, usual, usualClasses, total }) =>
        usualClasses > 1 || (Number(trait) < Number(usual.trait) && usual.rows < 0.95 * total)
          ? -Infinity
          : -3,
      usual: (places) => `have ${places} decimal places`,
    },
  ];
}

function dateRules(profile: Profile): Rule<string | undefined>[] {
  const { values, numbers, dayFirst } = profile;
  const style = byShape(profile, (shape) => shape.replace(/[Aa]+/g, 'a').trim());
  const standing = (code: number): string => {
    if (!Number.isNaN(numbers[code])) return 'real';
    return parseDate(values[code], dayFirst) ? 'impossible' : 'text';
  };
  return [
    {
      traitOf: standing,
      odds: ({ trait }) => (trait === 'impossible' ? 4 : 1.8),
      usual: (_, example) => `name a real day in the order of ${quote(example)}`,
      factor: 2,
    },
    {
      traitOf: (code) => (Number.isNaN(numbers[code]) ? undefined : style(code)),
      odds: 2.5,
      usual: lookLike,
      factor: 2,
    },
  ];
}

/** Marks that names and prose have no use for. */
const JUNK = /[*^~`|\\{}<>=@$#_§¤¬]/;

function textRules(profile: Profile): Rule<string | undefined>[] {
  const { values, role } = profile;
  const make = byShape(profile, (shape) => (/[aA]/.test(shape) ? 'letters' : 'no letters'));
  // Runs of words count as one, so that names of any length share a pattern.
  const pattern = byShape(profile, (shape) =>
    shape
      .trim()
      .replace(/[aA]+(?:[ '’]+[aA]+)*/g, 'a')
      .replace(/(,9)+(?= )|(?<=^|[ (])-(?=9)/g, ''),
  );
  const [top] = traitClasses(profile, pattern);
  if (!top) return [];
  const coded = top.trait.includes('9');
  // Where letters and digits take turns many times, as in a hash, their order is no pattern.
  const jumbled = /(a9.*){2}a/.test(top.trait);
  const prose = shareOf(profile, (text) => text.length > 40) > 0.3 && role === 'text';
  const wordy = shareOf(profile, (text) => /\p{L}{3} +\p{L}{3}/u.test(text)) > 0.3;
  const rules: Rule<string | undefined>[] = [
    {
      traitOf: make,
      odds: role === 'text' ? -1.5 : 1,
      usual: (trait) => (trait === 'letters' ? 'hold letters' : 'hold no letters'),
    },
    {
      traitOf: pattern,
      // A pattern that only leaves words out, as `May 1960` does of `8 May 1960`, is less precise but not wrong.
      odds: ({ trait, usual }) =>
        coded &&
        !wordy &&
        !(jumbled && /^[a9]+$/.test(trait ?? '')) &&
        !` ${usual.trait} `.includes(` ${trait} `)
          ? 1.2
          : role === 'category'
            ? -3
            : -4,
      usual: lookLike,
    },
    {
      traitOf: byShape(profile, (shape) => {
        if (!/[aA]/.test(shape)) return undefined;
        return !shape.includes('a') ? 'upper' : shape.includes('A') ? 'mixed' : 'lower';
      }),
      // Capitals among mixed case are most often an acronym.
      odds: ({ trait, usual }) => (trait === 'upper' && usual.trait === 'mixed' ? -3.5 : -1.5),
      usual: (trait) => `are in ${trait} case`,
      kind: 'case',
    },
  ];
  if (prose) return rules;
  rules.push(
    {
      traitOf: byShape(profile, (shape) => JUNK.exec(shape)?.[0] ?? ''),
      odds: ({ usual, trait }) =>
        usual.trait !== '' ? -Infinity : trait === '#' || trait === '@' ? -3 : 0.3,
      usual: () => 'do without such a symbol',
    },
    {
      traitOf: byShape(profile, (shape) => String(/a9a|A9a/.test(shape))),
      odds: ({ trait }) => (trait === 'true' && !coded ? -1.5 : -Infinity),
      usual: () => 'keep digits out of their words',
    },
    {
      traitOf: (code) => String(values[code].trim().length),
      odds: (odd) =>
        odd.usualClasses > 1 || runsOn(values, odd) || comeInRuns(profile, odd.codes)
          ? -Infinity
          : role === 'identifier'
            ? 0.8
            : -1,
      usual: (length) => `have ${length} characters`,
    },
  );
  return rules;
}

/** Whether two widths of digits are one run of numbers that crosses a power of ten. */
function runsOn(values: string[], odd: OddClass<unknown>): boolean {
  const [shorter, longer] = [odd, odd.usual].sort((a, b) => Number(a.trait) - Number(b.trait));
  const power = 10 ** Number(shorter.trait);
  const near = (codes: Uint32Array, low: number, high: number): number =>
    codes.filter((code) => Number(values[code]) >= low * power && Number(values[code]) < high * power).length;
  const [below, above] = [near(shorter.codes, 0.9, 1), near(longer.codes, 1, 1.1)];
  return below > 0.05 * shorter.codes.length && above > 0 && below > above / 8;
}
