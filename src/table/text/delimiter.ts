// Guesses the delimiter: the one that splits the first rows evenly, into fields that look like single values.
import { guessHeader } from '../layout/header';
import { SAMPLE_ROWS, shareOf, usualWidth, type SampleRow } from '../layout/sample';
import { Scanner } from './scanner';
import { bytesBetween, type Source } from './source';

/** In order of preference. A tab or a semicolon on every line is less often an accident than a comma. */
const COMMON = ['\t', ';', '|', ','];
/** These are also ordinary punctuation, so every row must agree, on at least this many columns. */
const RARE: Record<string, number> = { '\x1f': 2, '\x01': 2, '^': 2, '~': 2, ':': 3, ' ': 3 };
/** The sample ends with the first record past this point. A record that runs on past the second is cut there. */
const SAMPLE_UNITS = 200_000;
const LONGEST_SAMPLE_UNITS = 10_000_000;
/** A delimiter, or a quote at the edge, left inside a field. Commas in prose and in numbers are neither. */
const BADLY_SPLIT = /[\t|]|;(?! )|,(?![ \d])|[^\d\s],\d|\d,\d+,\d+,\d{1,2}\b|^"[^"]*$/;

export function sampleWith(source: Source, start: number, delimiter: string): SampleRow[] {
  const opening = { ...source, units: source.units.subarray(0, start + LONGEST_SAMPLE_UNITS) };
  return new Scanner(opening, delimiter, 0).sample(start, SAMPLE_ROWS, start + SAMPLE_UNITS);
}

export function guessDelimiter(source: Source, start: number): string {
  const samples = COMMON.map((delimiter) => ({ delimiter, rows: sampleWith(source, start, delimiter) }));
  const [best] = samples
    .filter(({ rows }) => isSplit(rows))
    .map((sample) => ({ ...sample, score: scoreSplit(sample.rows) }))
    .sort((a, b) => b.score - a.score);
  if (best) return isPadded(source, start, best.delimiter) ? `${best.delimiter} ` : best.delimiter;

  const rare = Object.keys(RARE).find((delimiter) => {
    const rows = sampleWith(source, start, delimiter);
    const isEven = rows.length > 2 && rows.every(({ cells }) => cells.length === rows[0].cells.length);
    return isEven && rows[0].cells.length >= RARE[delimiter] && guessHeader(rows).hasHeader;
  });
  // One column: choose a delimiter that leaves every value whole.
  const unused = samples.findLast(({ delimiter, rows }) => delimiter !== '|' && usualWidth(rows) === 1);
  return rare ?? unused?.delimiter ?? ',';
}

/** Whether the rows are a table of several columns, and not one column whose values hold the delimiter. */
function isSplit(rows: SampleRow[]): boolean {
  const width = usualWidth(rows);
  if (width === 1) return false;
  if (rows[0].cells.length > 1) return true;
  const share = shareOf(rows, ({ cells }) => cells.length === width);
  if (width > 2) return share >= 0.25 && (share >= 0.5 || guessHeader(rows).hasHeader);
  // "Smith, Ann" or "1,5" under a single name.
  const isOneValue = ({ cells }: SampleRow): boolean =>
    cells.length === 1 || cells[1].startsWith(' ') || /^\W*\d+,\d+\D*$/.test(cells.join());
  return share >= 0.4 && !rows.every(isOneValue);
}

function scoreSplit(rows: SampleRow[]): number {
  const width = usualWidth(rows);
  const even = shareOf(rows, ({ cells }) => cells.length === width);
  const split = shareOf(rows, ({ cells }) => cells.length > 1);
  const fields = rows.flatMap(({ cells }) => cells.filter((text) => text !== ''));
  const whole = shareOf(fields, (text) => !BADLY_SPLIT.test(text));
  const headerBonus = rows[0].cells.length === width ? 0.2 : 0;
  return ((even + split) / 2) * (0.3 + whole) + headerBonus;
}

/** Whether the file's writer put a space after every delimiter, in the header too. */
function isPadded(source: Source, start: number, delimiter: string): boolean {
  const opening = source.decode(bytesBetween(source, start, start + SAMPLE_UNITS));
  const [, ...afterDelimiters] = opening.replace(/"[^"]*("|$)/g, 'quoted').split(delimiter);
  return (
    afterDelimiters.some((text) => text.startsWith(' ')) &&
    afterDelimiters.every((text) => /^(\s|$)/.test(text))
  );
}
