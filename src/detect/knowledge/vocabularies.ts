// Closed sets of things that have several names each: countries, languages, currencies, months and a few more.
import { bestOf, spreadSample, sumOf } from '../../math';
import { memoise } from '../../memoise';
import type { ColumnProfile } from '../context/column-profile';
import { foldWord } from './lexicon';

export interface Vocabulary {
  /** Completes "… is no". */
  noun: string;
  /** From `nameKey` of any of a thing's names to its main name. */
  things: Map<string, string>;
}

/** Each thing's main name, and then its other names. */
type Names = string[][];

const LETTERS = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];
const TWO_LETTERS = LETTERS.flatMap((first) => LETTERS.map((second) => first + second));
/** Everyday names that `Intl` lacks, by country code. */
const OTHER_COUNTRY_NAMES: Record<string, string> = {
  US: 'USA|United States of America|America',
  GB: 'Great Britain|Britain',
  AE: 'UAE',
  BA: 'Bosnia',
  BN: 'Brunei Darussalam',
  CD: 'Democratic Republic of the Congo|DR Congo|DRC',
  CG: 'Congo|Republic of the Congo',
  CI: 'Ivory Coast',
  CV: 'Cabo Verde|Cape Verde',
  CZ: 'Czech Republic',
  KR: 'Republic of Korea',
  MK: 'Macedonia',
  MM: 'Myanmar|Burma',
  MO: 'Macau',
  NL: 'Holland',
  RU: 'Russian Federation',
  SZ: 'Swaziland',
  TL: 'East Timor',
  TR: 'Turkey|Türkiye',
  VN: 'Viet Nam',
};
const US_STATES =
  'Alabama AL,Alaska AK,Arizona AZ,Arkansas AR,California CA,Colorado CO,Connecticut CT,Delaware DE,' +
  'District of Columbia DC,Florida FL,Georgia GA,Hawaii HI,Idaho ID,Illinois IL,Indiana IN,Iowa IA,Kansas KS,' +
  'Kentucky KY,Louisiana LA,Maine ME,Maryland MD,Massachusetts MA,Michigan MI,Minnesota MN,Mississippi MS,' +
  'Missouri MO,Montana MT,Nebraska NE,Nevada NV,New Hampshire NH,New Jersey NJ,New Mexico NM,New York NY,' +
  'North Carolina NC,North Dakota ND,Ohio OH,Oklahoma OK,Oregon OR,Pennsylvania PA,Rhode Island RI,' +
  'South Carolina SC,South Dakota SD,Tennessee TN,Texas TX,Utah UT,Vermont VT,Virginia VA,Washington WA,' +
  'West Virginia WV,Wisconsin WI,Wyoming WY,Puerto Rico PR,Guam GU,Virgin Islands VI,American Samoa AS,' +
  'Northern Mariana Islands MP';
/** A column is of a vocabulary when this share of its cells are. */
const MOSTLY = 0.7;
const SAMPLE = 300;
const LONGEST_NAME = 60;

export function nameKey(name: string): string {
  return foldWord(name.slice(0, LONGEST_NAME))
    .replace(/^the |\band\b/g, '')
    .replace(/\bsaint\b/, 'st')
    .replace(/[\s.,'’&()_-]/g, '');
}

function displayNames(type: Intl.DisplayNamesType, codes: string[]): Names {
  const styles = (['long', 'short'] as const).map(
    (style) => new Intl.DisplayNames('en', { type, style, fallback: 'none' }),
  );
  return codes.flatMap((code) => {
    const [long, short] = styles.map((names) => names.of(code));
    const others = type === 'region' ? (OTHER_COUNTRY_NAMES[code]?.split('|') ?? []) : [];
    // A short currency name is a sign that several share.
    return long ? [[long, code, ...(short && type === 'region' ? [short] : []), ...others]] : [];
  });
}

function calendarNames(field: 'month' | 'weekday', length: number): Names {
  const formats = (['long', 'short'] as const).map(
    (width) => new Intl.DateTimeFormat('en', { [field]: width, timeZone: 'UTC' }),
  );
  return Array.from({ length }, (_, at) => {
    const date = field === 'month' ? Date.UTC(2001, at) : Date.UTC(2001, 0, 1 + at);
    const [long, short] = formats.map((format) => format.format(date));
    return [long, short, long.slice(0, 4)];
  });
}

const LISTS: Record<string, () => Names> = {
  'US state': () => US_STATES.split(',').map((state) => [state.slice(0, -3), state.slice(-2)]),
  country: () => displayNames('region', TWO_LETTERS),
  language: () => displayNames('language', TWO_LETTERS),
  currency: () => displayNames('currency', Intl.supportedValuesOf('currency')),
  month: () => calendarNames('month', 12),
  'day of the week': () => calendarNames('weekday', 7),
  'yes or no': () => [
    ['yes', 'y', 'true'],
    ['no', 'n', 'false'],
  ],
  sex: () => [
    ['female', 'f'],
    ['male', 'm'],
  ],
};

/** Built when first needed. */
const buildAll = memoise((lists: typeof LISTS): Vocabulary[] =>
  Object.entries(lists).map(([noun, list]) => ({
    noun,
    things: new Map(list().flatMap((names) => names.map((name) => [nameKey(name), names[0]]))),
  })),
);

export function vocabularies(): Vocabulary[] {
  return buildAll(LISTS);
}

/** The vocabulary that most of a column's cells are from. Any two letters may be a code, so some must be spelt out. */
export const vocabularyOf = memoise((profile: ColumnProfile): Vocabulary | undefined => {
  const { role, present, values, counts } = profile;
  if (role !== 'category' && role !== 'text') return undefined;
  const sample = spreadSample(present, SAMPLE).map((code) => ({
    key: nameKey(values[code]),
    rows: counts[code],
  }));
  const coverage = ({ things }: Vocabulary): number =>
    sumOf(sample, ({ key, rows }) => (things.has(key) ? rows : 0)) / sumOf(sample, ({ rows }) => rows);
  const best = bestOf(vocabularies(), coverage)!;
  const known = sample.filter(({ key }) => best.things.has(key));
  const isEvident = known.some(({ key }) => key.length > 2) || known.length >= 15;
  return coverage(best) >= MOSTLY && isEvident ? best : undefined;
});
