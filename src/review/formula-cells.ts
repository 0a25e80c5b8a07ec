// A formula is replaced only by hand, one cell at a time. Whatever a lesson or a profile proposes, it gets no suggestion.
import { formulaAt, formulaText } from '../table/stored';
import type { Column } from '../table/table';
import { decisionAt } from './log';
import type { Review } from './review';
import type { Explanation, Suspects } from './suspects';
import type { Cell, FormulaView } from './views';

export function withoutFormulaFixes(column: Column, suspects: Suspects): Suspects {
  if (!column.stored?.formulas) return suspects;
  const explain = (row: number): Explanation | undefined => {
    const told = suspects.explain(row);
    if (!told?.suggestions.length || !formulaAt(column, row)) return told;
    return { kind: told.kind, reason: told.reason, conditions: told.conditions, suggestions: [] };
  };
  return { ...suspects, explain };
}

/** Nothing where the cell has no formula, or has been given a value in its place. */
export function formulaView(review: Review, { row, column }: Cell): FormulaView | undefined {
  const { table, log, rowNumbers } = review;
  const isChanged = (at: number): boolean => decisionAt(log, row, at)?.text !== undefined;
  const formula = formulaAt(table.columns[column], row);
  if (!formula || isChanged(column)) return undefined;
  const inputs = formula.inputs.filter((input) => input !== column && input < table.columns.length);
  // An input's own inputs join the set while it is walked.
  const reached = new Set(inputs);
  for (const input of reached)
    for (const next of formulaAt(table.columns[input] ?? {}, row)?.inputs ?? []) reached.add(next);
  return {
    text: `=${formulaText(formula, rowNumbers[row])}`,
    array: formula.array,
    inputs,
    isOutdated: [...reached].some(isChanged),
  };
}
