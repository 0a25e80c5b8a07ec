// Gives each distinct run of bytes in a column a code, so that a value is decoded once however often it stands there.
import { GrowingList } from '../growing-list';
import { undouble } from './scanner';
import type { Source } from './source';

/** Values are decoded in batches of about this size: a call to the decoder costs as much as a hundred bytes. */
const BATCH_BYTES = 1 << 20;

export class Dictionary {
  /** Code 0 is the empty text. */
  private size = 1;
  /** Pairs of a hash and a code, by open addressing. Code 0 marks a free slot. */
  private slots = new Int32Array(2 * 16);
  private readonly starts = new GrowingList();
  /** Twice the length in bytes, plus 1 where quotes are doubled. */
  private readonly forms = new GrowingList();

  constructor(private readonly source: Source) {}

  /** The code of the bytes from `start` up to `end`, of which there is at least one. */
  codeOf(start: number, end: number, isEscaped: boolean): number {
    const { bytes } = this.source;
    const { slots } = this;
    const form = 2 * (end - start) + (isEscaped ? 1 : 0);
    // FNV-1a, with its high bits folded down, since the slot comes from the low ones.
    let hash = 0x811c9dc5 | 0;
    for (let at = start; at < end; at++) hash = Math.imul(hash ^ bytes[at], 0x01000193);
    hash ^= hash >>> 15;
    const mask = slots.length - 2;
    let slot = (hash << 1) & mask;
    for (; slots[slot + 1] !== 0; slot = (slot + 2) & mask) {
      const code = slots[slot + 1];
      if (slots[slot] !== hash || this.forms.items[code] !== form) continue;
      let at = start;
      for (let other = this.starts.items[code]; at < end && bytes[at] === bytes[other]; other++) at++;
      if (at === end) return code;
    }
    const code = this.size++;
    slots[slot] = hash;
    slots[slot + 1] = code;
    this.starts.set(code, start);
    this.forms.set(code, form);
    if (4 * this.size > slots.length) this.grow();
    return code;
  }

  /** The text of each code. */
  values(): string[] {
    const { bytes, unitSize, decode } = this.source;
    const starts = this.starts.items;
    const forms = this.forms.items;
    const values = [''];
    while (values.length < this.size) {
      const first = values.length;
      let end = first;
      let length = 0;
      while (end < this.size && length < BATCH_BYTES) length += (forms[end++] >> 1) + unitSize;
      // The zeros left between the values decode to NUL in every encoding.
      const batch = new Uint8Array(length);
      for (let code = first, to = 0; code < end; code++, to += unitSize) {
        for (let from = starts[code], stop = from + (forms[code] >> 1); from < stop; from++)
          batch[to++] = bytes[from];
      }
      const texts = decode(batch).split('\0');
      const someHoldNul = texts.length !== end - first + 1;
      for (let code = first; code < end; code++) {
        const text = someHoldNul
          ? decode(bytes.subarray(starts[code], starts[code] + (forms[code] >> 1)))
          : texts[code - first];
        values.push(forms[code] & 1 ? undouble(text) : text);
      }
    }
    return values;
  }

  private grow(): void {
    const old = this.slots;
    const slots = new Int32Array(2 * old.length);
    const mask = slots.length - 2;
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      let slot = (old[from] << 1) & mask;
      while (slots[slot + 1] !== 0) slot = (slot + 2) & mask;
      slots[slot] = old[from];
      slots[slot + 1] = old[from + 1];
    }
    this.slots = slots;
  }
}
