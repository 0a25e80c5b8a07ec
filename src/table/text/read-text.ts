// Reads delimited text into a sheet.
import { InputError } from '../../input-error';
import { checkGridSize, cutTable, type Grid, type ReadControl } from '../grid';
import { GrowingList } from '../growing-list';
import { usualWidth } from '../layout/sample';
import { LIMITS, overLimit } from '../limits';
import type { ReadOptions, Sheet } from '../sheet';
import { guessDelimiter, sampleWith } from './delimiter';
import { Dictionary } from './dictionary';
import { detectEncoding, standardEncoding } from './encoding';
import { doubtEncoding } from './garbling';
import { ESCAPED, Scanner } from './scanner';
import { bytesBetween, openSource, type Source } from './source';

/** Excel's way to name the delimiter, on a first line that it does not show. */
const SEP_LINE = /^"?sep=([\t -!#-~])"?\1*(\r\n?|\n)/i;
const NOT_TABLES: [opening: RegExp, name: string][] = [
  [/^\s*(<!doctype html|<html[\s>])/i, 'a web page'],
  [/^\s*(<!--[^]*?-->\s*)?(<!doctype svg|<svg[\s>])/i, 'a picture'],
  [/^\s*<\?xml\s/, 'XML'],
  [/^\{\\rtf\d/, 'a rich text document'],
  [/^%(PDF-\d|!PS)/, 'a PDF or PostScript document'],
  [/^\s*(\[\s*)?\{\s*"[^"]*"\s*:/, 'JSON'],
];
/** No character takes more bytes than this in any encoding. */
const MOST_BYTES_A_CHARACTER = 4;
const UNITS_A_PAUSE = 1 << 19;
const STRAY_QUOTE = 'a quote that does not enclose its field, kept as text';
const LINES_LIKE_ROWS =
  'a quoted text over several lines, which may be rows that a stray quote has swallowed';
/** A file with more such texts means them. */
const MOST_DOUBTFUL_TEXTS = 2;

export async function readText(
  bytes: Uint8Array,
  options: ReadOptions,
  control: ReadControl,
): Promise<Sheet> {
  const encoding = options.encoding ? standardEncoding(options.encoding) : await detectEncoding(bytes);
  const source = openSource(bytes, encoding);
  const opening = source.decode(bytesBetween(source, source.start, source.start + 1000));
  const other = NOT_TABLES.find(([pattern]) => pattern.test(opening));
  if (other && !options.delimiter)
    throw new InputError(`The file is ${other[1]}, not a table. Save it as CSV or xlsx.`);

  const sepLine = SEP_LINE.exec(opening);
  const start = source.start + (sepLine?.[0].length ?? 0);
  const delimiter = options.delimiter ?? sepLine?.[1] ?? guessDelimiter(source, start);
  if (!/^[^"\r\n\0\x80-\uffff] ?$/.test(delimiter)) {
    throw new InputError(
      `${JSON.stringify(delimiter)} cannot be a delimiter: it must be one ASCII character.`,
    );
  }
  const width = usualWidth(sampleWith(source, start, delimiter));
  const hiddenLines = sepLine ? 1 : 0;
  const scanner = new Scanner(source, delimiter, width, options.trustQuotes);
  const { grid, starts } = await scanGrid(source, scanner, { start, line: hiddenLines }, control);
  const { parts, layout, firstRow } = cutTable(grid, options);
  return {
    ...parts,
    bytes,
    reading: {
      format: 'text',
      encoding,
      bom: source.start > 0,
      delimiter,
      ...layout,
      ...(options.trustQuotes && { trustQuotes: true }),
    },
    encodingDoubt: options.encoding ? undefined : doubtEncoding(parts.table, encoding),
    rowNumbers: parts.rowNumbers.map((number) => number - hiddenLines),
    records: { starts: starts.slice(firstRow, firstRow + parts.table.rowCount), usualWidth: width },
  };
}

/** A scanner that finds the same fields as the one that read the sheet. */
export function scannerFor({ reading, records }: Sheet, source: Source): Scanner {
  return new Scanner(source, reading.delimiter!, records!.usualWidth, reading.trustQuotes);
}

/** Returns each row of the table with the fields that the file gives it, however many. */
export function recordReader(sheet: Sheet): (row: number) => string[] {
  const { bytes, reading, records } = sheet;
  const scanner = scannerFor(sheet, openSource(bytes, reading.encoding!));
  return (row) => {
    scanner.read(records!.starts[row]);
    return scanner.texts();
  };
}

async function scanGrid(
  source: Source,
  scanner: Scanner,
  { start, line }: { start: number; line: number },
  { mostRows, pause }: ReadControl,
): Promise<{ grid: Grid; starts: Uint32Array }> {
  const { units, unitSize } = source;
  const [lines, widths, starts] = [new GrowingList(), new GrowingList(), new GrowingList()];
  const columns: { dictionary: Dictionary; codes: GrowingList }[] = [];
  const quoteFaults = new Map<number, string>();
  const doubtful: number[] = [];
  let row = 0;
  const addRecord = (): void => {
    if (scanner.fieldCount > LIMITS.columns) throw overLimit('columns');
    for (let field = 0; field < scanner.fieldCount; field++) {
      const from = scanner.starts[field] * unitSize;
      const to = scanner.ends[field] * unitSize;
      if (from === to) continue;
      if (to - from > MOST_BYTES_A_CHARACTER * LIMITS.cellLength) throw overLimit('cellLength');
      while (columns.length <= field) {
        checkGridSize(row, field + 1);
        columns.push({ dictionary: new Dictionary(source), codes: new GrowingList() });
      }
      const { dictionary, codes } = columns[field];
      codes.set(row, dictionary.codeOf(from, to, scanner.styles[field] === ESCAPED));
    }
    if (scanner.hasStrayQuote) quoteFaults.set(row, STRAY_QUOTE);
    else if (scanner.mayHideRows) doubtful.push(row);
    lines.set(row, line);
    widths.set(row, scanner.fieldCount);
    checkGridSize(++row, columns.length);
  };
  for (let next = start, lastPause = start; next < units.length && row < mostRows; line++) {
    if (next - lastPause > UNITS_A_PAUSE) {
      await pause?.();
      lastPause = next;
    }
    starts.set(row, next);
    next = scanner.read(next);
    if (!scanner.isBlank()) addRecord();
  }
  if (doubtful.length <= MOST_DOUBTFUL_TEXTS)
    for (const each of doubtful) quoteFaults.set(each, LINES_LIKE_ROWS);
  const grid: Grid = { columns: [], lines: lines.first(row), widths: widths.first(row), quoteFaults };
  // Each dictionary is let go as soon as its texts are made.
  for (let column = columns.shift(); column; column = columns.shift()) {
    grid.columns.push({ values: column.dictionary.values(), codes: column.codes.first(row) });
    await pause?.();
  }
  return { grid, starts: starts.first(row) };
}
