// Finds the records and fields of delimited text. It follows RFC 4180, and where a file does not, it loses no row.
import { LIMITS } from '../limits';
import { isBlank } from '../meaning/missing';
import type { SampleRow } from '../layout/sample';
import { bytesBetween, type Source } from './source';

const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const SPACE = 0x20;
const LF = 0x0a;
const CR = 0x0d;

/** Fields past it are counted but not located. */
const MOST_FIELDS = LIMITS.columns;
/** With this many delimiters in the right places, the lines of a quoted text are no accident, but rows. */
const TELLING_DELIMITERS = 6;

export const BARE = 0;
const QUOTED = 1;
/** Quoted, with quotes inside. */
export const ESCAPED = 2;

/**
 * Where a field opens with a quote, which later quote closes it:
 * - `strict`: the next one that is not doubled, if a delimiter or a line end follows it;
 * - `one-line`: the same, but only on this line;
 * - `sloppy`: the next one on this line that a delimiter or a line end follows, for writers that double no quotes.
 * A quote that nothing closes is ordinary text.
 */
type Quoting = 'strict' | 'one-line' | 'sloppy';

/** Holds one record at a time. Positions are in the source's units. */
export class Scanner {
  fieldCount = 0;
  /** Each field's text lies from its start up to its end, inside any quotes. */
  readonly starts = new Uint32Array(MOST_FIELDS);
  readonly ends = new Uint32Array(MOST_FIELDS);
  readonly styles = new Uint8Array(MOST_FIELDS);
  /** Where the record's line end starts. */
  end = 0;
  hasStrayQuote = false;
  /** A quoted text runs over lines that could be rows, though too little shows that they are. */
  mayHideRows = false;
  private spansLines = false;
  private readonly separator: number;
  private readonly isPadded: boolean;

  /** `usualWidth` is the number of fields that a record with a stray quote is read towards; 0 if unknown. */
  constructor(
    private readonly source: Source,
    delimiter: string,
    private readonly usualWidth: number,
    private readonly trustsQuotes: boolean = false,
  ) {
    this.separator = delimiter.charCodeAt(0);
    this.isPadded = delimiter.length > 1;
  }

  /** Reads the record at `start`, and returns where the next one starts. */
  read(start: number): number {
    const { usualWidth } = this;
    this.split(start, 'strict');
    this.mayHideRows = false;
    if (this.spansLines && this.fieldCount === usualWidth && !this.trustsQuotes)
      this.freeSwallowedRows(start);
    else if (usualWidth > 0 && this.fieldCount !== usualWidth && (this.hasStrayQuote || this.spansLines)) {
      const strayWasSeen = this.hasStrayQuote;
      this.split(start, 'one-line');
      if (this.fieldCount !== usualWidth && strayWasSeen) this.split(start, 'sloppy');
      if (this.fieldCount !== usualWidth) this.split(start, 'strict');
    }
    return this.afterEnd();
  }

  private afterEnd(): number {
    const { units } = this.source;
    const isCrLf = units[this.end] === CR && units[this.end + 1] === LF;
    return Math.min(units.length, this.end + (isCrLf ? 2 : 1));
  }

  texts(): string[] {
    return Array.from({ length: Math.min(this.fieldCount, MOST_FIELDS) }, (_, field) => {
      const text = this.source.decode(bytesBetween(this.source, this.starts[field], this.ends[field]));
      return this.styles[field] === ESCAPED ? undouble(text) : text;
    });
  }

  /** Whether no field holds more than spaces and control characters. */
  isBlank(): boolean {
    const { units } = this.source;
    // A table of one column writes a blank cell as a pair of quotes.
    const isBlankCell = this.usualWidth === 1 && this.styles[0] === QUOTED;
    if (isBlankCell || this.fieldCount > MOST_FIELDS) return false;
    for (let field = 0; field < this.fieldCount; field++) {
      for (let at = this.starts[field]; at < this.ends[field]; at++) if (units[at] > SPACE) return false;
    }
    return true;
  }

  /** Up to `count` non-blank records from `start`, stopping once past the unit `limit`. */
  sample(start: number, count: number, limit: number): SampleRow[] {
    const rows: SampleRow[] = [];
    const end = Math.min(limit, this.source.units.length);
    for (let at = start, line = 0; at < end && rows.length < count; line++) {
      at = this.read(at);
      const cells = this.isBlank() ? [] : this.texts();
      if (!cells.every(isBlank)) rows.push({ line, cells });
    }
    return rows;
  }

  /** A stray quote can be closed by another, rows later and in the same column, which leaves a record that fits. */
  private freeSwallowedRows(start: number): void {
    const { end, usualWidth } = this;
    let [rows, misfits] = [0, 0];
    for (let at = start; at < end && misfits <= rows / 5; at = this.afterEnd()) {
      this.split(at, 'one-line');
      if (this.fieldCount === usualWidth && !this.readsAsProse()) rows++;
      else if (this.end > at) misfits++;
    }
    const areRows = rows > 1 && misfits <= rows / 5;
    const isSure = areRows && rows * (usualWidth - 1) >= TELLING_DELIMITERS;
    this.split(start, isSure ? 'one-line' : 'strict');
    this.mayHideRows = areRows && !isSure;
  }

  /** Whether a space follows most delimiters, as after the commas of an address, in a file that does not pad them. */
  private readsAsProse(): boolean {
    let spaced = 0;
    for (let field = 1; field < this.fieldCount; field++)
      if (this.source.units[this.starts[field]] === SPACE) spaced++;
    return spaced > 0 && 2 * spaced >= this.fieldCount - 1;
  }

  private split(start: number, quoting: Quoting): void {
    const { separator, starts, ends, styles } = this;
    const { units } = this.source;
    const { length } = units;
    this.hasStrayQuote = this.spansLines = false;
    let field = 0;
    for (let at = start; ; field++) {
      const close = at < length && units[at] === QUOTE ? this.findClose(at, quoting, field) : -1;
      if (close >= 0) {
        starts[field] = at + 1;
        ends[field] = close;
        at = close + 1;
      } else {
        starts[field] = at;
        styles[field] = BARE;
        // What failed to close one quote on this line will close no later one.
        if (quoting === 'sloppy' && this.hasStrayQuote) quoting = 'one-line';
      }
      while (at < length) {
        const unit = units[at];
        if (unit === separator || (unit <= CR && (unit === LF || unit === CR))) break;
        at++;
      }
      if (close < 0) ends[field] = at;
      if (at === length || units[at] !== separator) {
        this.end = at;
        break;
      }
      at += this.isPadded && units[at + 1] === SPACE ? 2 : 1;
    }
    this.fieldCount = field + 1;
  }

  /** The position of the quote that closes the one at `open`, or -1. */
  private findClose(open: number, quoting: Quoting, field: number): number {
    const { units } = this.source;
    let style = QUOTED;
    let spansLines = false;
    for (let at = open + 1; at < units.length; at++) {
      const unit = units[at];
      if (unit > QUOTE) continue;
      if (unit === LF || unit === CR) {
        if (quoting !== 'strict') break;
        spansLines = true;
      }
      if (unit !== QUOTE) continue;
      const isLiteral = quoting === 'sloppy' && units[at - 1] === BACKSLASH;
      if (!isLiteral && this.endsField(at + 1)) {
        this.styles[field] = style;
        this.spansLines ||= spansLines;
        return at;
      }
      style = ESCAPED;
      if (quoting === 'sloppy') continue;
      if (units[++at] !== QUOTE) break;
    }
    this.hasStrayQuote = true;
    return -1;
  }

  /** Spaces between a closing quote and the delimiter are padding. */
  private endsField(at: number): boolean {
    const { units } = this.source;
    while (at < units.length && units[at] === SPACE && this.separator !== SPACE) at++;
    return at === units.length || units[at] === this.separator || units[at] === LF || units[at] === CR;
  }
}

export function undouble(text: string): string {
  return text.replaceAll('""', '"');
}
