// Guesses where a table starts, below any titles, and whether its first row names the columns.
import { isBlank } from '../meaning/missing';
import { shapeOf } from '../shape';
import {
  columnTexts,
  filledCells,
  isLabels,
  quantile,
  shareOf,
  typeOf,
  typeOfColumn,
  usualWidth,
  type SampleRow,
} from './sample';
import { areQuestionsAndOptions } from './two-row-header';

export interface HeaderGuess {
  /** How many of the given rows lie above the table. */
  titleRows: number;
  hasHeader: boolean;
}

/** How far below the first table-like row a better header is looked for. */
const LOOK_AHEAD = 30;
/** A row with fewer cells than this share of the table's is a title or a row of group names. */
const HEADER_FILL = 0.6;
const LONGEST_UNIT = 16;

export function guessHeader(rows: SampleRow[], mayHaveTitles: boolean = true): HeaderGuess {
  const titleRows = mayHaveTitles ? countTitleRows(rows) : 0;
  // A row of questions has gaps, and may have been taken for a title.
  for (let at = Math.max(0, titleRows - 1); at <= Math.min(titleRows, rows.length - 2); at++) {
    if (areQuestionsAndOptions(rows[at].cells, rows[at + 1].cells, rows.slice(at + 2)))
      return { titleRows: at, hasHeader: true };
  }
  return { titleRows, hasHeader: namesColumns(rows[titleRows].cells, rows.slice(titleRows + 1)) };
}

/** Whether the first of these rows is more header: units, such as `kg` or `(%)`, or a second row of names. */
export function startsWithSubheader([first, ...below]: SampleRow[]): boolean {
  if (below.length < 3 || first.cells.length < 2) return false;
  // A dash stands for no unit, and a row of them is a rule under the header.
  const cells = first.cells.map((text) => (/^-+$/.test(text.trim()) ? '' : text));
  if (filledCells(cells) === 0) return true;
  if (!isLabels(cells)) return false;
  const columns = cells.map((text, column) => ({ text, texts: columnTexts(below, column) }));
  if (columns.some(({ text, texts }) => texts.includes(text))) return false;
  const labels = columns.filter(({ text, texts }) => !isBlank(text) && typeOfColumn(texts) !== 'text');
  // One or two words among numbers are more likely mistakes, unless they are short and the row has nothing else.
  const areUnits =
    labels.length === filledCells(cells) && labels.every(({ text }) => text.length <= LONGEST_UNIT);
  return areUnits || labels.length >= 3;
}

/** Whether a row holds the header's names, in any order. */
export function repeatsHeader(cells: string[], header: string[]): boolean {
  const sorted = (texts: string[]): string => JSON.stringify(texts.map((text) => text.trim()).sort());
  return (
    cells.length === header.length &&
    header.includes(cells[0].replace('\uFEFF', '')) &&
    sorted(cells) === sorted(header)
  );
}

function countTitleRows(rows: SampleRow[]): number {
  const width = usualWidth(rows);
  const filled = rows.map(({ cells }) => filledCells(cells.slice(0, width)));
  // Where the data are sparse, or there are more titles than data, the fullest row of labels gives the table's size.
  const labelRows = filled.slice(0, LOOK_AHEAD).filter((_, at) => isLabels(rows[at].cells));
  const tableFill = Math.max(quantile(filled, 0.75), ...labelRows);
  const isTableLike = ({ cells }: SampleRow, at: number): boolean => {
    if (cells[0].startsWith('#') && cells.length !== width) return false;
    // An index column has no name.
    const corner = isBlank(cells[0]) && filled[at] === width - 1 ? 1 : 0;
    return filled[at] + corner >= Math.max(Math.min(2, tableFill), HEADER_FILL * tableFill);
  };
  let top = Math.max(0, rows.findIndex(isTableLike));

  // Export details and group names can be nearly as full as the header that follows them.
  const end = Math.min(top + LOOK_AHEAD, rows.length - 1);
  let fullest = filled[top];
  for (let at = top + 1; at < end; at++) {
    const { cells, line } = rows[at];
    const isFuller = filled[at] > fullest;
    const endsDetails = line > rows[at - 1].line + 1 && areDetails(rows.slice(top, at));
    const fitsBetter = at === top + 1 && cells.length === width && rows[top].cells.length > width + 1;
    const isHeader =
      (isFuller && endsDetails && isLabels(cells)) ||
      ((isFuller || endsDetails || fitsBetter) && headsTypedColumns(cells, rows.slice(at + 1)));
    if (isHeader) top = at;
    fullest = Math.max(fullest, filled[at]);
  }
  return top;
}

/** Pairs of a label and a value, such as "Exported:, 3 May". One pair with no colon could be a header. */
function areDetails(rows: SampleRow[]): boolean {
  const isPair = ({ cells }: SampleRow): boolean => filledCells(cells) <= 2 && typeOf(cells[0]) === 'text';
  return rows.every(({ cells }) => /^#|:\s*$/.test(cells[0])) || (rows.length > 1 && rows.every(isPair));
}

/** Whether the row differs in type from most columns of numbers and dates, and there are such columns. */
function headsTypedColumns(cells: string[], below: SampleRow[]): boolean {
  const typed = cells
    .map((text, column) => ({ text, texts: columnTexts(below, column) }))
    .filter(({ texts }) => typeOfColumn(texts) !== 'text');
  return shareOf(typed, ({ text, texts }) => standsApart(text, texts) && !texts.includes(text)) >= 0.75;
}

function isYear(text: string): boolean {
  return /^\s*(19|20)\d\d\s*$/.test(text);
}

/** For a column of numbers or dates: whether `text` is of another kind, as a label or a year over amounts is. */
function standsApart(text: string, texts: string[]): boolean {
  const type = typeOf(text);
  if (type === undefined) return false;
  return type !== typeOfColumn(texts) || (isYear(text) && !texts.some(isYear));
}

/** Most files have a header, so a row is taken for data only where it is plainly like the rows below it. */
function namesColumns(cells: string[], rows: SampleRow[]): boolean {
  // Files that were joined repeat their header, but only now and then.
  const isRepeat = isLabels(cells)
    ? (row: SampleRow) => repeatsHeader(row.cells, cells)
    : (row: SampleRow) => cells.every((text, column) => text === row.cells[column]);
  const others = rows.filter((row) => !isRepeat(row));
  const below = rows.length - others.length > Math.max(2, rows.length / 5) ? rows : others;
  if (below.length === 0) return cells.some((text) => typeOf(text) === 'text');
  if (countsUp(cells) && !below.some((row) => countsUp(row.cells))) return true;
  let likeData = 0;
  let likeName = 0;
  cells.forEach((text, column) => {
    const texts = columnTexts(below, column);
    if (typeOf(text) === undefined || texts.length === 0) return;
    if (texts.includes(text)) likeData++;
    else if (typeOfColumn(texts) !== 'text') {
      if (!standsApart(text, texts)) likeData++;
      // One label over a column of numbers outweighs several numbers that name columns.
      else likeName += typeOf(text) === 'text' ? 4 : 1;
    } else if (sharesCodeShape(text, texts)) likeData++;
    else if (new Set(texts).size <= texts.length / 4) likeName++;
  });
  return likeData <= likeName || likeData < filledCells(cells) / 5;
}

/** Whether the row ends in columns numbered 1, 2, 3 or named 2019, 2020, 2021. */
function countsUp(cells: string[]): boolean {
  const last = cells.filter((text) => !isBlank(text)).slice(-3);
  return (
    last.length === 3 && last.every((text, at) => /^\d+$/.test(text) && Number(text) === Number(last[0]) + at)
  );
}

/** Whether `text` is an identifier or an address of the same form as those below it. */
function sharesCodeShape(text: string, texts: string[]): boolean {
  if (!/\d\d|@|:\/\//.test(text) || text.length > 100) return false;
  const shape = shapeOf(text);
  return shareOf(texts, (other) => other.length <= 100 && shapeOf(other) === shape) >= 0.5;
}
