// The size of a cell, by which a column is sorted and drawn.
import { guessColumnType, quantityOf, type ColumnType } from '../table/meaning/column-type';
import type { Column } from '../table/table';

const UNIT = /(?<=\d) ?[\p{L}°][\p{L}/.]{0,7}$/u;
const CLOCK = /^\s*\d\d?:/;
const LONGEST = 40;

/** Gives a text's number or day, as its column reads it. A time of day and a number with a unit have a size too. */
export function sizeReader(column: Column): (text: string) => number {
  const type = guessColumnType(column);
  const asDate: ColumnType = { ...type, role: 'date' };
  return (text) => {
    if (text.length > LONGEST) return NaN;
    if (CLOCK.test(text)) return quantityOf(asDate, `1970-01-01 ${text.trim()}`);
    return quantityOf(type, type.role === 'date' ? text : text.replace(UNIT, ''));
  };
}
