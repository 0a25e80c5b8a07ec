// Scores findings on tables with real errors: those that maintainers fixed, and flags that were judged on messy tables.
import { join } from 'node:path';
import { FLAG_SCORE, type Findings } from '../src/detect/findings';
import { findingLines } from '../src/pipeline/findings-file';
import { cellText, rowTexts, type Table } from '../src/table/table';
import { mean } from './score';
import { listFolders, loadTable, type Named } from './tables';

/** A table, and a list of some of its cells, each with the fields of its line. */
export interface Labelled {
  table: Table;
  cells: { row: number; column: number; fields: Record<string, string> }[];
}

export interface FixedScore {
  /** For each kind of error, the share of its findable cells that are flagged. */
  recalls: Record<string, number>;
  /** Findings that are not on a fixed cell, and do more than change spaces or case; and those of them with an action. */
  others: number;
  applied: number;
}

/** Each is the cells that are still flagged or still get a suggestion, and all such cells. */
export type MessyScore = Record<'wrong' | 'right' | 'harmful', [kept: number, of: number]>;

/** A question about a column counts for a kind of error with this many cells. */
const FEWEST_FOR_A_QUESTION = 10;

export function listLabelled(root: string, kind: 'fixed' | 'messy'): Named<Labelled>[] {
  return listFolders(join(root, kind)).map((name) => ({
    name,
    async load() {
      const list = await loadTable(join(root, kind, name, kind === 'fixed' ? 'fixes.csv' : 'verdicts.csv'), {
        hasHeader: true,
        footerLines: 0,
      });
      const cells = Array.from({ length: list.rowCount }, (_, line) => {
        const fields = Object.fromEntries(
          rowTexts(list, line).map((text, at) => [list.columns[at].name, text]),
        );
        return { row: Number(fields.row) - 1, column: Number(fields.column) - 1, fields };
      });
      return { table: await loadTable(join(root, kind, name, 'table.csv')), cells };
    },
  }));
}

export function changesOnlySpaceOrCase({
  value,
  suggestion,
}: {
  value?: string;
  suggestion?: string;
}): boolean {
  const bare = (text: string): string => text.replace(/\s/g, '').toLowerCase();
  return value !== undefined && suggestion !== undefined && bare(value) === bare(suggestion);
}

export function scoreFixed({ table, cells }: Labelled, findings: Findings): FixedScore {
  const lines = findingLines(table, findings);
  const findable = cells.filter(({ fields }) => fields.findable === 'yes');
  const recalls = [...new Set(findable.map(({ fields }) => fields.kind))].map((kind) => {
    const ofKind = findable.filter(({ fields }) => fields.kind === kind);
    const isFound = ({ row, column }: Labelled['cells'][number]): boolean =>
      lines.some(
        (line) =>
          line.column === column &&
          (line.row === row || (line.row === undefined && ofKind.length >= FEWEST_FOR_A_QUESTION)),
      );
    return [kind, mean(ofKind.map((cell) => Number(isFound(cell))))];
  });
  const others = lines.filter(
    (line) =>
      !cells.some(({ row, column }) => row === line.row && column === line.column) &&
      !changesOnlySpaceOrCase(line),
  );
  return {
    recalls: Object.fromEntries(recalls),
    others: others.length,
    applied: others.filter(({ action }) => action !== 'none').length,
  };
}

/** A cell is under a question if a yes would change it. */
export function scoreMessy({ table, cells }: Labelled, findings: Findings): MessyScore {
  const outcomes = cells.map(({ row, column, fields }) => {
    const flag = findings.cells.find(
      (cell) => cell.row === row && cell.column === column && cell.score >= FLAG_SCORE,
    );
    const isAsked = findings.columns.some(
      (question) =>
        question.column === column &&
        question.changes.some(([from]) => from === cellText(table, row, column)),
    );
    return { fields, flag, isAsked };
  });
  const tally = (
    field: string,
    label: string,
    isKept: (outcome: (typeof outcomes)[number]) => unknown,
  ): [number, number] => {
    const labelled = outcomes.filter(({ fields }) => fields[field] === label);
    return [labelled.filter(isKept).length, labelled.length];
  };
  return {
    wrong: tally('cell', 'wrong', ({ flag, isAsked }) => flag ?? isAsked),
    right: tally('cell', 'right', ({ flag }) => flag),
    harmful: tally('harmful', 'yes', ({ flag }) => flag?.suggestions.length),
  };
}
