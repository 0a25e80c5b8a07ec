// A workbook's zip archive. Parts are inflated piece by piece, and untouched ones are copied without being inflated.
// fflate's own unzip holds a whole part in memory, and does not say where its compressed bytes lie.
import { Inflate, strFromU8, strToU8, Zip, ZipDeflate, type ZipInputFile } from 'fflate';
import { count } from '../../format-count';
import { InputError } from '../../input-error';
import { joinBytes } from '../join-bytes';
import { crc32 } from './checksum';

export interface Part {
  name: string;
  compression: number;
  crc: number;
  /** Once inflated. */
  size: number;
  stored: Uint8Array;
}

/** By name in lower case, since that is how parts refer to each other. */
export type Archive = Map<string, Part>;

const END_OF_INDEX = 0x06054b50;
const INDEX_ENTRY = 0x02014b50;
/** Stands in for a number that is in the ZIP64 records. */
const IN_ZIP64 = 0xffffffff;
const PIECE_BYTES = 1 << 15;
/** Real worksheets inflate about tenfold, and a million rows of 30 columns to under this size. */
const MOST_INFLATED_BYTES = 1_500_000_000;
const MOST_INFLATION = 100;
/** Below this size, any ratio is harmless. */
const SMALL_PART_BYTES = 20_000_000;
/** The zip format's first day, so that the same edits always give the same bytes. */
const NO_DATE = new Date(1980, 0, 1, 12);

export function damaged(cause: string): InputError {
  return new InputError(`The workbook is damaged: ${cause}.`);
}

export function openArchive(bytes: Uint8Array): Archive {
  let parts: Part[];
  try {
    parts = readIndex(bytes);
  } catch (error) {
    throw error instanceof RangeError ? damaged('it is cut short, or its zip index is broken') : error;
  }
  const inflated = parts.reduce((sum, { size }) => sum + size, 0);
  if (inflated > Math.min(MOST_INFLATED_BYTES, Math.max(SMALL_PART_BYTES, MOST_INFLATION * bytes.length))) {
    const megabytes = count(Math.round(inflated / 1e6));
    throw new InputError(`The file would inflate to ${megabytes} MB, which is too large to open safely.`);
  }
  return new Map(parts.map((part) => [part.name.toLowerCase(), part]));
}

/** Throws a `RangeError` where the index points outside the file or at the wrong thing. */
function readIndex(bytes: Uint8Array): Part[] {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const u16 = (at: number): number => view.getUint16(at, true);
  const u32 = (at: number): number => view.getUint32(at, true);
  const u64 = (at: number): number => Number(view.getBigUint64(at, true));
  let end = bytes.length - 22;
  while (u32(end) !== END_OF_INDEX) end--;
  const parts: Part[] = [];
  let at = u32(end + 16) === IN_ZIP64 ? u64(u64(end - 12) + 48) : u32(end + 16);
  while (u32(at) === INDEX_ENTRY) {
    if (u16(at + 8) & 1)
      throw new InputError('The file is encrypted with a password. Save a copy without one.');
    const nameEnd = at + 46 + u16(at + 28);
    let extra = nameEnd;
    const extraEnd = nameEnd + u16(at + 30);
    while (extra < extraEnd && u16(extra) !== 1) extra += 4 + u16(extra + 2);
    let wide = 0;
    const [size, storedSize, header] = [at + 24, at + 20, at + 42].map((field) =>
      u32(field) === IN_ZIP64 ? u64(extra + 4 + 8 * wide++) : u32(field),
    );
    const start = header + 30 + u16(header + 26) + u16(header + 28);
    const stored = bytes.subarray(start, start + storedSize);
    // Some Windows programs write their own separator.
    const name = strFromU8(bytes.subarray(at + 46, nameEnd)).replaceAll('\\', '/');
    parts.push({ name, compression: u16(at + 10), crc: u32(at + 16), size, stored });
    at = extraEnd + u16(at + 32);
  }
  if (parts.length === 0) throw new RangeError('No index');
  return parts;
}

/** A part's text, in pieces that may end anywhere between two characters. */
export function* textPieces(part: Part): Generator<string> {
  let decoder: TextDecoder | undefined;
  for (const piece of bytePieces(part)) {
    if (decoder) yield decoder.decode(piece, { stream: true });
    else if (piece.length > 0) {
      // XML is UTF-8 unless it opens with a mark of UTF-16. Whatever is written from this text is UTF-8.
      decoder = new TextDecoder(piece[0] === 0xff ? 'utf-16le' : piece[0] === 0xfe ? 'utf-16be' : 'utf-8');
      yield decoder
        .decode(piece, { stream: true })
        .replace(/(?<=^<\?xml[^>]{0,99}encoding=.)utf-16\w*/i, 'UTF-8');
    }
  }
}

export function wholeText(part: Part): string {
  return [...textPieces(part)].join('');
}

/** Throws after the last piece if they are not what was stored. */
export function* bytePieces(part: Part): Generator<Uint8Array> {
  const pieces: Uint8Array[] = [];
  const inflater = new Inflate((piece) => pieces.push(piece));
  let size = 0;
  let crc = 0;
  for (let at = 0; at < part.stored.length; at += PIECE_BYTES) {
    const stored = part.stored.subarray(at, at + PIECE_BYTES);
    try {
      if (part.compression === 0) pieces.push(stored);
      else inflater.push(stored, at + PIECE_BYTES >= part.stored.length);
    } catch {
      throw damaged(`${part.name} cannot be inflated`);
    }
    for (const piece of pieces.splice(0)) {
      if ((size += piece.length) > part.size)
        throw damaged(`${part.name} inflates past the size that it declares`);
      crc = crc32(piece, crc);
      yield piece;
    }
  }
  if (size < part.size) throw damaged(`${part.name} is cut short`);
  if (crc !== part.crc) throw damaged(`${part.name} does not match its checksum`);
}

/** Each entry is a part to copy, or a name and its text. */
export function writeArchive(
  entries: (Part | { name: string; text: Iterable<string> })[],
): Uint8Array<ArrayBuffer> {
  const output: Uint8Array[] = [];
  const zip = new Zip((error, piece) => {
    if (error) throw error;
    output.push(piece);
  });
  for (const entry of entries) {
    if ('stored' in entry) {
      const { name, size, crc, compression, stored } = entry;
      const file: ZipInputFile = { filename: name, size, crc, compression, mtime: NO_DATE };
      zip.add(file);
      file.ondata!(null, new Uint8Array(stored), true);
    } else {
      // Level 3 is about twice as fast as the default, for a file a few per cent larger.
      const file = Object.assign(new ZipDeflate(entry.name, { level: 3 }), { mtime: NO_DATE });
      zip.add(file);
      for (const text of entry.text) file.push(strToU8(text));
      file.push(new Uint8Array(), true);
    }
  }
  zip.end();
  return joinBytes(output);
}
