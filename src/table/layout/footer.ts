// Guesses how many rows at the end of a table are totals and notes. In doubt, a row is data.
import { isBlank } from '../meaning/missing';
import { columnTexts, filledCells, quantile, typeOf, typeOfColumn, type SampleRow } from './sample';

const LONGEST_FOOTER = 40;
/** Twice this many characters is a sentence, even among very short values. */
const SHORT_VALUE = 10;
const TOTAL =
  /^((grand|overall|sub)[- ]?)?(totals?|totaal|totale|totalt|sum|summe|summa|gesamt(summe)?|insgesamt|итого|всего|合計|合计|总计|합계)(\s+(général|general|result|for\b.*))?\s*:?$/iu;
const NOTE =
  /^((data )?(sources?|notes?|quelle|fuente)\s*:|\*|©|# |```|\(?\d[\d,]* (rows?|records?)\b|end of\b|(generated|exported|printed|downloaded|last updated)\b)/i;

/** `rows` are the table's last. */
export function guessFooterRows(rows: SampleRow[]): number {
  if (rows.length < 3) return 0;
  const filled = rows.map(({ cells }) => filledCells(cells));
  const tableFill = quantile(filled, 0.75);
  const isSparse = (at: number): boolean =>
    filled[at] < tableFill && filled[at] <= Math.max(1, tableFill / 2);
  let end = rows.length;
  const earliest = Math.max(2, rows.length - LONGEST_FOOTER);
  while (end > earliest && (isSparse(end - 1) || TOTAL.test(firstText(rows[end - 1])))) end--;

  // The footer starts at the first of these rows that is plainly not data.
  const body = rows.slice(0, end);
  const sparseData = quantile(filled.slice(0, end), 0.05);
  const hasGaps =
    body.filter((row, at) => at > 0 && row.line > body[at - 1].line + 1).length > body.length / 10;
  for (let at = end; at < rows.length; at++) {
    const followsGap = !hasGaps && rows[at].line > rows[at - 1].line + 1;
    const isOdd =
      filled[at] < sparseData && (followsGap || isNote(rows[at], body) || isBareSum(rows[at], body));
    if (isOdd || isTotal(rows[at], body)) return rows.length - at;
  }
  return 0;
}

function firstColumn({ cells }: SampleRow): number {
  return cells.findIndex((text) => !isBlank(text));
}

function firstText(row: SampleRow): string {
  return (row.cells[firstColumn(row)] ?? '').trim();
}

/** A column may hold "Total" as one of its categories. */
function isTotal(row: SampleRow, body: SampleRow[]): boolean {
  return (
    TOTAL.test(firstText(row)) &&
    row.cells.some((text) => typeOf(text) === 'number') &&
    !columnTexts(body, firstColumn(row)).some((text) => TOTAL.test(text.trim()))
  );
}

function isNote(row: SampleRow, body: SampleRow[]): boolean {
  const text = firstText(row);
  if (NOTE.test(text)) return true;
  if (filledCells(row.cells) > 1 || typeOf(text) !== 'text') return false;
  const texts = columnTexts(body, firstColumn(row));
  const isProse = text.includes(' ');
  return (
    isProse &&
    (typeOfColumn(texts) !== 'text' ||
      texts.every((other) => 2 * Math.max(other.length, SHORT_VALUE) < text.length))
  );
}

/** An amount alone under its column, in a table that is wide enough for that to stand out. */
function isBareSum(row: SampleRow, body: SampleRow[]): boolean {
  return (
    firstColumn(row) > 0 &&
    filledCells(row.cells) <= filledCells(body[body.length - 1].cells) / 4 &&
    row.cells.every((text) => isBlank(text) || typeOf(text) === 'number')
  );
}
