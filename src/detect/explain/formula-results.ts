// A formula's result is only as right as its inputs, so they get the blame, and no fix ever replaces a formula.
import { formulaAt } from '../../table/stored';
import { cellText } from '../../table/table';
import { conditionsOf } from '../conditions';
import type { TableContext } from '../context/table-context';
import { FLAG_SCORE, type CellFinding, type Findings } from '../findings';
import { describeConditions } from '../wording';

const MOST_NAMED_INPUTS = 4;

export function blameInputs(context: TableContext, findings: Findings): Findings {
  const { columns, trustedRows } = context;
  if (!columns.some(({ stored }) => stored?.formulas)) return findings;
  const formulaOf = ({ row, column }: Record<'row' | 'column', number>): ReturnType<typeof formulaAt> =>
    formulaAt(columns[column], trustedRows + row);
  const flagged = new Set(
    findings.cells
      .filter(({ score }) => score >= FLAG_SCORE)
      .map(({ row, column }) => row * columns.length + column),
  );

  const cells = findings.cells.flatMap((finding): CellFinding[] => {
    const { row, column, score, kind } = finding;
    const formula = formulaOf(finding);
    if (!formula) return [finding];
    const inputs = formula.inputs.filter((input) => input !== column && input < columns.length);
    const hasNoResult = cellText(context, trustedRows + row, column) === '';
    if (hasNoResult || inputs.some((input) => flagged.has(row * columns.length + input))) return [];
    const conditions = conditionsOf(context, inputs.slice(0, MOST_NAMED_INPUTS), trustedRows + row);
    const source = inputs.length > 0 ? ` from ${describeConditions(context, conditions)}` : '';
    const reason = `${finding.reason} A formula works it out${source}, so look for the fault in its inputs.`;
    return [{ row, column, score, kind, reason, suggestions: [] }];
  });
  const isTyped = (column: number): boolean => {
    const codes = columns[column].stored?.formulas?.codes.subarray(trustedRows);
    return !codes || codes.filter(Boolean).length < codes.length / 2;
  };
  return {
    ...findings,
    cells,
    columns: findings.columns.filter(({ column }) => isTyped(column)),
    blocks: findings.blocks?.filter(({ edits }) => !edits.some(formulaOf)),
  };
}
