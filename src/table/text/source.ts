// A text file's bytes, with a view of them in which delimiters, quotes and line ends can be found without decoding.
import { createDecoder, createEncoder } from './encoding';

export interface Source {
  bytes: Uint8Array;
  /** One entry for each code unit. An ASCII character is itself, and any part of another character is 128 or more. */
  units: Uint8Array;
  /** Bytes in a code unit. */
  unitSize: number;
  /** The first unit after the byte order mark. */
  start: number;
  decode(bytes: Uint8Array): string;
}

/** Encodings in which a character's second byte can look like ASCII, and the first bytes of such characters. */
const LEAD_BYTES: Record<string, (byte: number) => boolean> = {
  shift_jis: (byte) => byte > 0x80 && (byte < 0xa0 || byte >= 0xe0),
  gb18030: (byte) => byte > 0x80,
  big5: (byte) => byte > 0x80,
};

export function openSource(bytes: Uint8Array, encoding: string): Source {
  const unitSize = encoding.startsWith('utf-16') ? 2 : 1;
  const mark = encoding.startsWith('utf-') ? createEncoder(encoding)('\uFEFF') : new Uint8Array();
  const start = mark.every((byte, at) => bytes[at] === byte) ? mark.length / unitSize : 0;
  return { bytes, units: unitsOf(bytes, encoding), unitSize, start, decode: createDecoder(encoding) };
}

export function bytesBetween({ bytes, unitSize }: Source, from: number, to: number): Uint8Array {
  return bytes.subarray(from * unitSize, to * unitSize);
}

function unitsOf(bytes: Uint8Array, encoding: string): Uint8Array {
  if (encoding.startsWith('utf-16')) {
    const low = encoding === 'utf-16le' ? 0 : 1;
    const units = new Uint8Array(bytes.length >> 1);
    for (let at = 0; at < units.length; at++)
      units[at] = bytes[2 * at + 1 - low] ? 0x80 : bytes[2 * at + low];
    return units;
  }
  const isLead = LEAD_BYTES[encoding];
  if (!isLead) return bytes;
  const units = new Uint8Array(bytes);
  for (let at = 0; at < units.length - 1; at++) {
    if (isLead(units[at]) && units[at + 1] >= 0x40) units[++at] = 0x80;
  }
  return units;
}
