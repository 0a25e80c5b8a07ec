// The file that holds the pre-trained fastText vectors, in 8 bits a number.
//
// Little-endian: five 32-bit integers (magic, version, words, buckets, bytes of word list), a 32-bit float scale
// for each row, the rows as signed bytes, and the words in UTF-8, one a line. Word rows come before bucket rows.

/** The width of one vector: d_model / 2 in the paper. */
export const HALF = 50;
export const SHORTEST_NGRAM = 3;
export const LONGEST_NGRAM = 6;

const MAGIC = 0x7466636f; // "ocft"
const VERSION = 1;
const HEADER_BYTES = 20;

export interface FastText {
  /** The row of each word in the vocabulary. */
  words: Map<string, number>;
  buckets: number;
  scales: Float32Array;
  rows: Int8Array;
}

/** `matrix` is fastText's input matrix: a row for each word, then one for each n-gram bucket. */
export function writeFastText(words: string[], matrix: Float32Array): Uint8Array {
  const rowCount = matrix.length / HALF;
  const list = new TextEncoder().encode(words.join('\n'));
  const bytes = new Uint8Array(HEADER_BYTES + rowCount * (4 + HALF) + list.length);
  new Uint32Array(bytes.buffer, 0, 5).set([
    MAGIC,
    VERSION,
    words.length,
    rowCount - words.length,
    list.length,
  ]);
  const { scales, rows } = viewRows(bytes.buffer, rowCount);
  for (let row = 0; row < rowCount; row++) {
    const vector = matrix.subarray(row * HALF, (row + 1) * HALF);
    scales[row] = Math.max(...vector.map(Math.abs)) / 127;
    rows.set(
      vector.map((value) => Math.round(value / scales[row])),
      row * HALF,
    );
  }
  bytes.set(list, bytes.length - list.length);
  return bytes;
}

export function readFastText(file: Uint8Array): FastText {
  // A copy, because the views below need an aligned buffer.
  const { buffer } = new Uint8Array(file);
  const header = file.length < HEADER_BYTES ? [] : new Uint32Array(buffer, 0, 5);
  const [magic, version, wordCount, buckets, listBytes] = header;
  const rowCount = wordCount + buckets;
  if (
    magic !== MAGIC ||
    version !== VERSION ||
    file.length !== HEADER_BYTES + rowCount * (4 + HALF) + listBytes
  ) {
    throw new Error('The embeddings file is damaged, or is for another version of Oddcell.');
  }
  const list = new TextDecoder().decode(file.subarray(file.length - listBytes)).split('\n');
  return { words: new Map(list.map((word, row) => [word, row])), buckets, ...viewRows(buffer, rowCount) };
}

function viewRows(buffer: ArrayBuffer, rowCount: number): Pick<FastText, 'scales' | 'rows'> {
  return {
    scales: new Float32Array(buffer, HEADER_BYTES, rowCount),
    rows: new Int8Array(buffer, HEADER_BYTES + 4 * rowCount, rowCount * HALF),
  };
}
