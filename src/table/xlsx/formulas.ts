// Keeps a worksheet's other formulas working when a cell that holds one is overwritten.
import { InputError } from '../../input-error';
import { columnLetters } from '../sheet';
import { columnOfAddress, escapeXml } from './cell-text';
import { attribute } from './tags';
import { decodeEntities } from './xml';

/** Rows count from 1, as in an address, and columns from 0. */
export interface Place {
  row: number;
  column: number;
}

const FORMULA = /<((?:\w+:)?f)(\s[^>]*?)?(?:\/>|>([^<]*)<\/\1>)/;
/** A string, a quoted sheet name or a table's column, to be passed over; or else a cell, a column span or a row span. */
const REFERENCE =
  /"[^"]*"|'[^']*'|\[[^\]]*\]|(?<![\p{L}\d_.$])(\$?[A-Z]{1,3}\$?\d+|\$?[A-Z]{1,3}:\$?[A-Z]{1,3}|\$?\d+:\$?\d+)(?![\p{L}\d_.(![])/gu;

/** Must be shown a worksheet's cells in order. */
export class FormulaKeeper {
  /** A filled-down formula is stored once, in its first cell. These are the ones whose first cell has gone. */
  private readonly orphans = new Map<string, Place & { formula: string }>();
  private readonly arrays: { first: Place; last: Place; range: string }[] = [];

  /** Whether a row that has no edits must still be shown to `keep`. */
  needs(rowXml: string): boolean {
    return this.orphans.size > 0 || rowXml.includes('array');
  }

  /** The XML of a cell that stays. */
  keep(cellXml: string, place: Place): string {
    const [whole, name, attributes = ''] = FORMULA.exec(cellXml) ?? [];
    if (!whole) return cellXml;
    this.noteArray(attributes);
    const origin = this.orphans.get(attribute(attributes, 'si') ?? '');
    if (!origin) return cellXml;
    const formula = moveFormula(origin.formula, place.row - origin.row, place.column - origin.column);
    return cellXml.replace(FORMULA, () => `<${name}>${escapeXml(formula)}</${name}>`);
  }

  /** Call it before a cell is overwritten or removed. */
  release(cellXml: string, place: Place): void {
    const [, , attributes = '', formula] = FORMULA.exec(cellXml) ?? [];
    const group = attribute(attributes, 'si');
    if (group && formula) this.orphans.set(group, { ...place, formula: decodeEntities(formula) });
    this.noteArray(attributes);
    const { row, column } = place;
    const array = this.arrays.find(
      ({ first, last }) =>
        row >= first.row && row <= last.row && column >= first.column && column <= last.column,
    );
    if (!array) return;
    throw new InputError(
      `${columnLetters(column)}${row} is part of the array formula in ${array.range}, and cannot be changed alone.`,
    );
  }

  private noteArray(attributes: string): void {
    const range = attribute(attributes, 'ref') ?? '';
    if (attribute(attributes, 't') !== 'array') return;
    const [first, last] = range.split(':').map((address) => ({
      row: Number(address.replace(/\D/g, '')),
      column: columnOfAddress(address),
    }));
    if (last) this.arrays.push({ first, last, range });
  }
}

/** The formula as it would be after filling it this many rows down and columns across. */
export function moveFormula(formula: string, rows: number, columns: number): string {
  const movePart = (part: string): string => {
    if (part.startsWith('$')) return part;
    return /\d/.test(part) ? String(Number(part) + rows) : columnLetters(columnOfAddress(part) + columns);
  };
  return formula.replace(REFERENCE, (whole, reference?: string) =>
    reference ? reference.replace(/\$?([A-Z]+|\d+)/g, movePart) : whole,
  );
}
