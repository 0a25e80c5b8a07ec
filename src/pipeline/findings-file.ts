// The findings file: findings out as CSV, and its actions back in as edits. Its rows and columns count from 1.
import { FLAG_SCORE, type Findings } from '../detect/findings';
import { InputError } from '../input-error';
import { isSafe } from '../review/suspects';
import { safeCsv, unguard } from '../table/safe-csv';
import { cellAddress, columnLetters, type CellEdit, type Edits, type Sheet } from '../table/sheet';
import { cellText, rowTexts, type Table } from '../table/table';

const HEADER = 'row,column,name,value,action,suggestion,score,kind,reason,cell'.split(',');
const ACTIONS = ['replace', 'clear', 'drop-row', 'none'] as const;
/** What `editsFromFindings` reads. The other columns are for people. */
const NEEDED = ['row', 'column', 'value', 'action', 'suggestion'] as const;

type Reported = Pick<Findings, 'cells' | 'columns' | 'blocks' | 'rows' | 'table'>;

export interface LineOptions {
  /** The lowest score that gets a line. */
  from?: number;
  /** Which fixes get an action. Dropping a row is never safe. */
  fixes?: 'safe' | 'all';
}

interface Line {
  row?: number;
  column?: number;
  value?: string;
  action: (typeof ACTIONS)[number];
  suggestion?: string;
  score: number;
  kind: string;
  reason: string;
}

/** Questions about the table and its columns come first. They have no action, since only a person can answer them. */
export function findingLines(table: Table, findings: Reported, options: LineOptions = {}): Line[] {
  const { from = FLAG_SCORE, fixes = 'safe' } = options;
  const lines: Line[] = [];
  if (findings.table) lines.push({ ...findings.table, action: 'none', kind: 'duplicate' });
  for (const finding of findings.columns) {
    const [value, suggestion] = finding.changes[0] ?? [];
    lines.push({ ...finding, value, suggestion, action: 'none' });
  }
  for (const { score, reason, edits } of findings.blocks ?? []) {
    const column = edits.reduce((first, edit) => Math.min(first, edit.column), table.columns.length - 1);
    lines.push({ column, score, reason, action: 'none', kind: 'misplaced' });
  }
  for (const { row, score, reason } of findings.rows) {
    const action = fixes === 'all' ? 'drop-row' : 'none';
    lines.push({ row, score, reason, value: rowValue(table, row), action, kind: 'duplicate' });
  }
  for (const finding of findings.cells) {
    const { row, column, score, kind, reason, suggestions } = finding;
    const suggestion: string | undefined = suggestions[0];
    const acts = fixes === 'all' ? suggestion !== undefined : isSafe(finding);
    const action = !acts ? 'none' : suggestion === '' ? 'clear' : 'replace';
    lines.push({ row, column, score, kind, reason, value: cellText(table, row, column), suggestion, action });
  }
  return lines.filter(({ score }) => score >= from).sort((a, b) => (a.row ?? -1) - (b.row ?? -1));
}

export function findingsCsv(
  sheet: Pick<Sheet, 'table' | 'rowNumbers'>,
  findings: Reported,
  options?: LineOptions,
): string {
  const { table, rowNumbers } = sheet;
  const addressOf = (row?: number, column?: number): string => {
    if (column === undefined) return row === undefined ? '' : String(rowNumbers[row]);
    return row === undefined ? columnLetters(column) : cellAddress(sheet, row, column);
  };
  const rows = findingLines(table, findings, options).map(({ row, column, ...line }) => [
    row === undefined ? '' : row + 1,
    column === undefined ? '' : column + 1,
    column === undefined ? '' : table.columns[column].name,
    line.value ?? '',
    line.action,
    line.suggestion ?? '',
    line.score.toFixed(3),
    line.kind,
    line.reason,
    addressOf(row, column),
  ]);
  return safeCsv([HEADER, ...rows]);
}

/** The edits that a findings file asks for. Throws if any line does not fit `table`. */
export function editsFromFindings(table: Table, { table: findings, brokenRows }: Sheet): Edits {
  const names = findings.columns.map(({ name }) => name.trim().toLowerCase());
  const absent = NEEDED.find((name) => !names.includes(name));
  if (absent)
    throw new InputError(`The findings file has no “${absent}” column. Its header is ${HEADER.join(',')}.`);
  // A line that was cut short may hold half a suggestion.
  if (brokenRows.length > 0) refuseLine(brokenRows[0].row, `it has ${brokenRows[0].reason}`);
  const cells = new Map<string, CellEdit>();
  const droppedRows: number[] = [];
  for (let line = 0; line < findings.rowCount; line++) {
    const fields = rowTexts(findings, line);
    const [rowField, columnField, value, actionField, suggestion] = NEEDED.map((name) =>
      unguard(fields[names.indexOf(name)]),
    );
    const refuse = (fault: string): never => refuseLine(line, fault);
    const index = (field: string, count: number, noun: string): number =>
      /^\d+$/.test(field.trim()) && Number(field) >= 1 && Number(field) <= count
        ? Number(field) - 1
        : refuse(`its ${noun} must be from 1 to ${count}, not ${shown(field)}`);

    const action = ACTIONS.find((name) => name === actionField.trim().toLowerCase());
    if (!action) refuse(`its action must be one of ${ACTIONS.join(', ')}, not ${shown(actionField)}`);
    if (action === 'none' && (rowField === '' || columnField === '')) continue;
    const row = index(rowField, table.rowCount, 'row');
    if (action === 'drop-row') droppedRows.push(row);
    if (action === 'drop-row' && columnField === '') {
      if (value !== '' && value !== rowValue(table, row)) refuse(`row ${row + 1} is not ${shown(value)}`);
      continue;
    }
    const column = index(columnField, table.columns.length, 'column');
    const place = `row ${row + 1}, column ${column + 1}`;
    const held = cellText(table, row, column);
    if (held !== value) refuse(`${place} holds ${shown(held)}, not ${shown(value)}`);
    if (action !== 'replace' && action !== 'clear') continue;
    const text = action === 'clear' ? '' : suggestion;
    if ((cells.get(place)?.text ?? text) !== text) refuse(`an earlier finding gives ${place} another value`);
    cells.set(place, { row, column, text });
  }
  return { cells: [...cells.values()], droppedRows };
}

/** Enough of a row to keep findings that are out of date from dropping another one. */
function rowValue(table: Table, row: number): string {
  return /^.{0,200}/su.exec(rowTexts(table, row).join(' | '))![0];
}

function refuseLine(line: number, fault: string): never {
  throw new InputError(`Finding ${line + 1}: ${fault}. Nothing was changed.`);
}

function shown(text: string): string {
  return JSON.stringify(text.length > 60 ? `${text.slice(0, 60)}…` : text);
}
