// The number that a new text is meant to be, in a worksheet's column.
import { getFormatInfo } from 'numfmt';
import { currencyOf, typedNumber } from '../meaning/number';
import { numberAt } from '../stored';
import type { Column } from '../table';
import { epochShift, numberShower, patternOf, type NumberFormats } from './number-formats';
import { typedDays, type NearbyDates } from './typed-date';

export interface TypedValue {
  number: number;
  /** The cell keeps its style unless only the column's suits the value, as where "n/a" stood among dates. */
  style: number;
}

/** The rows that show one text and store a number. */
interface Showing {
  rows: number[];
  agree: boolean;
}

/** How far up and down a date is looked for. */
const NEARBY_ROWS = 1000;

export class ColumnTyper {
  private showings?: Map<string, Showing>;
  private sorted?: Float64Array;

  /** `texts` are all those that will be asked about. */
  constructor(
    private readonly column: Column,
    private readonly formats: NumberFormats,
    private readonly texts: Set<string>,
  ) {}

  /** Nothing where the text stays text. */
  type(row: number, text: string, ownStyle: number): TypedValue | undefined {
    const { stored, values, codes } = this.column;
    const wasNumber = !Number.isNaN(numberAt(this.column, row));
    if (!stored || (stored.type !== 'number' && !wasNumber)) return undefined;
    const styles = [ownStyle, stored.numberStyle].filter((style) => !this.infoOf(style).isText);
    // A cell that held no number has no format of its own to go by.
    const readAs = wasNumber ? [ownStyle, stored.numberStyle] : [stored.numberStyle];
    const shownAsTyped = (numbers: number[]): TypedValue | undefined =>
      numbers
        .flatMap((number) => styles.map((style) => ({ number, style })))
        .find(({ number, style }) => numberShower(this.formats, style)(String(number)) === text);
    const inStyle = (number: number, style: number): TypedValue => ({
      number,
      style: patternOf(this.formats, ownStyle) === patternOf(this.formats, style) ? ownStyle : style,
    });

    // A text that the column shows elsewhere stands for what is stored there, hidden digits and all.
    const showing = text === values[codes[row]] ? undefined : this.showing(text);
    if (showing?.agree) {
      const number = numberAt(this.column, showing.rows[0]);
      return shownAsTyped([number]) ?? inStyle(number, stored.numberStyle);
    }
    // A format can add anything to the digits, such as leading zeros or a unit.
    const digits = /\d/.test(text) && text.length < 100 ? Number(text.replace(/[^\d.]/g, '')) : NaN;
    for (const style of readAs) {
      const typed = this.readings(row, text, style);
      const padded = this.infoOf(style).isDate || Number.isNaN(digits) ? [] : [digits, -digits];
      const shown = shownAsTyped([...typed, ...padded]);
      if (shown || typed.length > 0) return shown ?? inStyle(typed[0], style);
    }
    const nearest = showing?.rows.reduce((a, b) => (Math.abs(b - row) < Math.abs(a - row) ? b : a));
    return nearest === undefined ? undefined : inStyle(numberAt(this.column, nearest), stored.numberStyle);
  }

  /** What a spreadsheet could make of the text, likeliest first. */
  private readings(row: number, text: string, style: number): number[] {
    const { isDate, isPercent } = this.infoOf(style);
    const pattern = patternOf(this.formats, style);
    if (isDate) {
      const shift = epochShift(this.formats, style);
      const days = typedDays(text.trim(), pattern, this.datesNear(row, shift));
      return days.map((day) => day - shift).filter((day) => day >= 0);
    }
    const [typed, shown] = [currencyOf(text), currencyOf(numberShower(this.formats, style)('1'))];
    const number = typed && shown && typed !== shown ? undefined : typedNumber(text);
    if (number === undefined) return [];
    return [isPercent || text.includes('%') ? Number((number / 100).toPrecision(15)) : number];
  }

  private datesNear(row: number, shift: number): NearbyDates {
    return {
      nearest: () => {
        for (let step = 0; step < 2 * NEARBY_ROWS; step++) {
          const number = numberAt(this.column, row + (step % 2 ? -(step + 1) / 2 : step / 2));
          if (!Number.isNaN(number)) return number + shift;
        }
        return undefined;
      },
      median: () => {
        this.sorted ??= this.column.stored?.numbers?.filter((number) => !Number.isNaN(number)).sort();
        return this.sorted?.length ? this.sorted[this.sorted.length >> 1] + shift : undefined;
      },
    };
  }

  private showing(text: string): Showing | undefined {
    if (this.showings) return this.showings.get(text);
    const { values, codes } = this.column;
    const isAsked = values.map((value) => this.texts.has(value));
    this.showings = new Map();
    for (let row = 0; row < codes.length; row++) {
      const number = isAsked[codes[row]] ? numberAt(this.column, row) : NaN;
      if (Number.isNaN(number)) continue;
      const showing = this.showings.get(values[codes[row]]) ?? { rows: [], agree: true };
      showing.rows.push(row);
      showing.agree &&= number === numberAt(this.column, showing.rows[0]);
      this.showings.set(values[codes[row]], showing);
    }
    return this.showings.get(text);
  }

  private infoOf(style: number): ReturnType<typeof getFormatInfo> {
    return getFormatInfo(patternOf(this.formats, style));
  }
}
