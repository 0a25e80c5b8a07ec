// Works out all that the edits of some sheets change in a workbook: stale results, moved rows, and links.
import type { RowChange, Sheet } from '../sheet';
import { formulaText, type Formula } from '../stored';
import { cellText } from '../table';
import { followLinks, type TextChanges } from './links';
import { moveAddresses, SHEET_PARTS, UNMOVABLE } from './move-addresses';
import type { SheetPatch } from './patch-rows';
import { areaOf, cornersOf, LAST_ROW } from './references';
import { moveFormula, RowMoves, type WorkbookMoves } from './row-moves';
import { ChangedCells, markStale, type SheetCells } from './stale';
import { surveyWorksheet, type FormulaCell } from './survey';
import { relationshipList, relationshipsOf, worksheetNamed, type Workbook, type Worksheet } from './workbook';
import { createCellWriter } from './write-cell';
import { wholeText, type Part } from './zip';

/** `changes` are in row order. */
export interface SheetChanges {
  sheet: Sheet;
  changes: RowChange[];
}

export interface ExportPlan {
  worksheets: Map<Part, SheetPatch>;
  /** The new text of the other parts that change. */
  texts: Map<Part, string>;
}

interface SheetPlan extends SheetCells {
  part: Part;
  patch: SheetPatch;
  /** As the file has it. */
  tail: string;
}

/** Parts that belong to no one sheet, and may name the cells of any. */
const WORKBOOK_PARTS = /\/(chart|pivotCacheDefinition)[^/]*\.xml$/i;
/** A range that runs from one sheet to another, which cannot follow the rows of only one. */
const ACROSS_SHEETS = /:[\p{L}\d_.]+!|:[^':"]*'!/u;

export function planExport(workbook: Workbook, edited: SheetChanges[]): ExportPlan {
  const editsOf = new Map(edited.map((each) => [worksheetNamed(workbook, each.sheet.reading.sheet!), each]));
  const dropsRows = edited.some(({ changes }) => changes.some(({ cells }) => cells === 'dropped'));
  const texts = new Map<Part, string>();
  const sheets = workbook.worksheets.map((worksheet) =>
    planSheet(workbook, worksheet, editsOf.get(worksheet), dropsRows, texts),
  );
  markStale(workbook, sheets);
  if (dropsRows) moveRows(workbook, sheets, texts);
  sheets.forEach(keepOtherFormulas);
  const isChanged = ({ patch, tail }: SheetPlan): boolean =>
    patch.changes.size > 0 ||
    (patch.tail ?? tail) !== tail ||
    patch.formulas.some(({ isStale, rewrite }) => isStale || rewrite);
  return { worksheets: new Map(sheets.filter(isChanged).map(({ part, patch }) => [part, patch])), texts };
}

function planSheet(
  { archive, formats }: Workbook,
  { name, part }: Worksheet,
  edits: SheetChanges | undefined,
  dropsRows: boolean,
  texts: Map<Part, string>,
): SheetPlan {
  const hasLinks = relationshipsOf(archive, part.name).some(({ type }) => type === 'hyperlink');
  const isPlain = edits && !edits.sheet.workbook?.hasFormulas && !hasLinks && !dropsRows;
  const { cells: formulas, tail } = isPlain ? { cells: [], tail: '' } : surveyWorksheet(part);
  const patch: SheetPatch = { changes: new Map(), formulas, writeCell: (_, old) => old };
  const plan = { name: name.toLowerCase(), part, patch, formulas, tail, changed: new ChangedCells() };
  if (!edits) return plan;

  const { sheet, changes } = edits;
  const { rowNumbers } = sheet;
  for (const { row, cells } of changes) {
    patch.changes.set(rowNumbers[row], cells);
    if (cells === 'dropped') plan.changed.drop(rowNumbers[row]);
    else for (const { column } of cells) plan.changed.add(rowNumbers[row], column);
  }
  patch.writeCell = createCellWriter(sheet, changes, formats);
  const dropped = changes.filter(({ cells }) => cells === 'dropped').map(({ row }) => rowNumbers[row]);
  if (dropped.length > 0) patch.moves = new RowMoves(dropped, rowNumbers[0], rowNumbers.at(-1)!);
  if (tail.includes('hyperlink')) {
    const list = relationshipList(archive, part.name);
    const relationships = list ? wholeText(list) : '';
    const followed = followLinks({ tail, relationships }, textChanges(edits));
    patch.tail = followed.tail;
    if (list && followed.relationships !== relationships) texts.set(list, followed.relationships);
  }
  return plan;
}

function textChanges({ sheet, changes }: SheetChanges): TextChanges {
  return new Map(
    changes.map(({ row, cells }) => [
      sheet.rowNumbers[row],
      cells === 'dropped'
        ? cells
        : new Map(
            cells.map(({ column, text }) => [
              column,
              { before: cellText(sheet.table, row, column), after: text },
            ]),
          ),
    ]),
  );
}

function moveRows(workbook: Workbook, sheets: SheetPlan[], texts: Map<Part, string>): void {
  const moves: WorkbookMoves = new Map(
    sheets.flatMap(({ name, patch }) => (patch.moves ? [[name, patch.moves]] : [])),
  );
  const parts = partsNamingCells(workbook, sheets);
  const moveAll = (isMoved: (cell: FormulaCell) => boolean, keep: boolean): void => {
    for (const { part, xml, owner } of parts) {
      const moved = moveAddresses(xml, moves, owner);
      if (keep && moved !== xml) texts.set(part, moved);
    }
    for (const { name, patch, tail } of sheets) {
      const moved = moveAddresses(patch.tail ?? tail, moves, name);
      if (keep) patch.tail = moved;
      for (const cell of patch.formulas) {
        const { formula, row } = cell;
        if (!isMoved(cell) || (patch.moves?.dropped.has(row) && !formula.array)) continue;
        const text = formulaText(formula, row);
        const after = moveFormula(text, moves, name, formula.array ? undefined : row);
        if (keep && (after !== text || (patch.moves?.place(row) ?? row) !== row))
          cell.rewrite = { text: after };
      }
    }
  };

  const formulas = new Set(sheets.flatMap((sheet) => sheet.formulas.map(({ formula }) => formula)));
  const formulaTexts = Array.from(formulas, (formula) => formulaText(formula, LAST_ROW));
  const everyText = [...formulaTexts, ...parts.map(({ xml }) => xml), ...sheets.map(({ tail }) => tail)];
  const canMove =
    !everyText.some((text) => UNMOVABLE.test(text)) &&
    !formulaTexts.some((text) => ACROSS_SHEETS.test(text) || text === 'TABLE()');
  for (const { part, patch } of sheets) {
    const related = relationshipsOf(workbook.archive, part.name);
    if (!canMove || related.some(({ type = '' }) => !Object.hasOwn(SHEET_PARTS, type)))
      patch.moves?.hide(1, LAST_ROW);
    for (const { array } of new Set(patch.formulas.map(({ formula }) => formula))) {
      const area = array && areaOf(cornersOf(array));
      if (area) patch.moves?.hide(area.top, area.bottom);
    }
  }
  // Only a stale formula can read a dropped row.
  moveAll(({ isStale }) => isStale, false);
  for (const each of moves.values()) each.settle();
  moveAll(() => true, true);
}

function partsNamingCells(
  { archive, main }: Workbook,
  sheets: SheetPlan[],
): { part: Part; xml: string; owner?: string }[] {
  const shared = [main, ...[...archive.values()].filter(({ name }) => WORKBOOK_PARTS.test(name))];
  const owned = sheets.flatMap(({ name, part: worksheet }) =>
    relationshipsOf(archive, worksheet.name).flatMap(({ type = '', part }) =>
      part && SHEET_PARTS[type] === true ? [{ part, owner: name }] : [],
    ),
  );
  return [...shared.map((part) => ({ part })), ...owned].map((each) => ({
    ...each,
    xml: wholeText(each.part),
  }));
}

/**
 * A filled formula is stored once for its whole range, so where one of its cells changes, each gets its own copy.
 * An array cannot lose a cell, so where one is replaced, the others keep their results as plain values.
 */
function keepOtherFormulas({ patch: { formulas, changes } }: SheetPlan): void {
  const [groups, arrays] = [new Set<string | undefined>(), new Set<Formula>()];
  for (const { row, column, formula, group, rewrite } of formulas) {
    const change = changes.get(row);
    const isEdited = change !== 'dropped' && change?.some((edit) => edit.column === column);
    if (group !== undefined && (isEdited || rewrite || change === 'dropped')) groups.add(group);
    if (isEdited && formula.array) arrays.add(formula);
  }
  for (const cell of formulas) {
    if (arrays.has(cell.formula)) cell.rewrite = 'none';
    else if (groups.has(cell.group)) cell.rewrite ??= { text: formulaText(cell.formula, cell.row) };
  }
}
