// Finds the records and fields of delimited text. It follows RFC 4180, and where a file does not, it loses no row.
import { isBlank } from '../meaning/missing';
import type { SampleRow } from '../layout/sample';
import { bytesBetween, type Source } from './source';

const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const SPACE = 0x20;
const LF = 0x0a;
const CR = 0x0d;

/** A worksheet's width. Fields past it are counted but not located. */
export const MOST_FIELDS = 16_384;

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
  private spansLines = false;
  private readonly separator: number;
  private readonly isPadded: boolean;

  /** `usualWidth` is the number of fields that a record with a stray quote is read towards; 0 if unknown. */
  constructor(
    private readonly source: Source,
    delimiter: string,
    private readonly usualWidth: number,
  ) {
    this.separator = delimiter.charCodeAt(0);
    this.isPadded = delimiter.length > 1;
  }

  /** Reads the record at `start`, and returns where the next one starts. */
  read(start: number): number {
    const { usualWidth } = this;
    this.split(start, 'strict');
    if (usualWidth > 0 && this.fieldCount !== usualWidth && (this.hasStrayQuote || this.spansLines)) {
      const strayWasSeen = this.hasStrayQuote;
      this.split(start, 'one-line');
      if (this.fieldCount !== usualWidth && strayWasSeen) this.split(start, 'sloppy');
      if (this.fieldCount !== usualWidth) this.split(start, 'strict');
    }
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
