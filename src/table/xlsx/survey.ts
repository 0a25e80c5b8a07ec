// What an export must know of a worksheet before it writes: its formulas, and all that stands after its rows.
import type { Formula } from '../stored';
import { FormulaReader, type FormulaTag } from './formula-reader';
import type { Place } from './references';
import { attribute } from './tags';
import { cellsByColumn, FORMULA, formulaCells, ROW, rowNumber, stretchesOf } from './worksheet-xml';
import { decodeEntities } from './xml';
import type { Part } from './zip';

export interface FormulaCell extends Place {
  formula: Formula;
  /** Names the cells that share one copy of the formula's text. */
  group?: string;
  /** Its stored result no longer follows from its inputs. */
  isStale: boolean;
  /** A text to be written out in the cell, or `none` where only the result is to stay. */
  rewrite?: { text: string } | 'none';
}

export interface Survey {
  /** In reading order. */
  cells: FormulaCell[];
  tail: string;
}

const FORMULA_START = /<(\w+:)?f[\s/>]/;

export function surveyWorksheet(part: Part): Survey {
  const survey: Survey = { cells: [], tail: '' };
  const reader = new FormulaReader();
  let row = 0;
  for (const { kind, xml } of stretchesOf(part)) {
    if (kind === 'tail') survey.tail = xml;
    if (kind !== 'rows') continue;
    const hasFormulas = FORMULA_START.test(xml);
    for (const [, , attributes = '', content = ''] of xml.matchAll(ROW)) {
      row = rowNumber(attributes, row);
      if (!reader.reaches(row) && !(hasFormulas && FORMULA_START.test(content))) continue;
      for (const [column, cell] of reader.reaches(row) || content.includes('ref=')
        ? cellsByColumn(content)
        : formulaCells(content)) {
        const tag = formulaTag(cell.content);
        const formula = reader.read({ row, column }, tag);
        if (formula) survey.cells.push({ row, column, formula, group: tag?.si, isStale: false });
      }
    }
  }
  return survey;
}

function formulaTag(cellContent: string): FormulaTag | undefined {
  const [whole, , attributes = '', text] = FORMULA.exec(cellContent) ?? [];
  if (!whole) return undefined;
  const [t, si, ref] = ['t', 'si', 'ref'].map((name) => attribute(attributes, name));
  return { text: decodeEntities(text), t, si, ref };
}
