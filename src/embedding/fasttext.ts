// fastText's look-up: a word's vector is the mean of its own row, if it has one, and its character n-grams' rows.
import { createRandom } from '../random';
import { type FastText, HALF, LONGEST_NGRAM, SHORTEST_NGRAM } from './fasttext-file';

const FNV_OFFSET = 0x811c9dc5;
const FNV_PRIME = 0x01000193;

/** A longer text is cut here. */
const MOST_CHARACTERS = 512;
const CODE_POINTS = 0x110000;

/** The text that is being looked up, as `bytesOf` each character. */
const characters = new Int32Array(MOST_CHARACTERS);
/** Where the rows that are being summed start, and their scales. */
const starts = new Int32Array(LONGEST_NGRAM * MOST_CHARACTERS);
const weights = new Float64Array(starts.length);
const bytesOfPoint = new Int32Array(CODE_POINTS);

/** A character's UTF-8, first byte lowest. It is kept, since each call of a browser's encoder leaves garbage. */
function bytesOf(point: number): number {
  return (bytesOfPoint[point] ||= new TextEncoder()
    .encode(String.fromCodePoint(point))
    .reduceRight((packed, byte) => (packed << 8) | byte, 0));
}

/** Fills `vector` with the mean of the rows of `<text>`'s n-grams, counted in code points, and of `ownRow`. */
export function lookUpNgrams(
  model: FastText,
  text: string,
  longest: number,
  vector: Float32Array,
  ownRow?: number,
): Float32Array {
  const marked = `<${text}>`;
  let written = 0;
  for (let at = 0; at < marked.length && written < MOST_CHARACTERS; at++) {
    const point = marked.codePointAt(at)!;
    if (point > 0xffff) at++;
    characters[written++] = bytesOf(point);
  }
  const firstBucket = model.words.size;
  let count = ownRow === undefined ? 0 : listRow(model, ownRow, 0);
  for (let start = 0; start < written; start++) {
    let hash = FNV_OFFSET;
    for (let length = 1; start + length <= written && length <= longest; length++) {
      let bytes = characters[start + length - 1];
      // fastText hashes bytes as signed.
      do hash = Math.imul(hash ^ ((bytes << 24) >> 24), FNV_PRIME);
      while ((bytes >>>= 8) !== 0);
      if (length >= SHORTEST_NGRAM)
        count = listRow(model, firstBucket + ((hash >>> 0) % model.buckets), count);
    }
  }
  writeMean(model.rows, count, vector);
  return vector;
}

function listRow({ scales }: FastText, row: number, count: number): number {
  starts[count] = row * HALF;
  weights[count] = scales[row];
  return count + 1;
}

/** Two dimensions at a time, so that the sums stay in registers. It is the inner loop of every embedding. */
function writeMean(rows: Int8Array, count: number, vector: Float32Array): void {
  const share = 1 / Math.max(count, 1);
  for (let at = 0; at < HALF; at += 2) {
    let first = 0;
    let second = 0;
    for (let listed = 0; listed < count; listed++) {
      const start = starts[listed] + at;
      first += weights[listed] * rows[start];
      second += weights[listed] * rows[start + 1];
    }
    vector[at] = first * share;
    vector[at + 1] = second * share;
  }
}

const vocabularyVectors = new WeakMap<FastText, (Float32Array | undefined)[]>();
const unknownVector = new Float32Array(HALF);

/**
 * What `fasttext print-word-vectors` prints for `word`. Read it before the next call. Vectors of words in the
 * vocabulary are kept, since text is mostly those.
 */
export function lookUpWord(model: FastText, word: string): Float32Array {
  const row = model.words.get(word);
  if (row === undefined) return lookUpNgrams(model, word, LONGEST_NGRAM, unknownVector);
  if (!vocabularyVectors.has(model)) vocabularyVectors.set(model, new Array(model.words.size));
  return (vocabularyVectors.get(model)![row] ??= lookUpNgrams(
    model,
    word,
    LONGEST_NGRAM,
    new Float32Array(HALF),
    row,
  ));
}

/** The same words and buckets with nothing learned in them, to measure what pre-training is worth. */
export function withRandomRows(model: FastText): FastText {
  const random = createRandom(0);
  return {
    ...model,
    rows: model.rows.map(() => Math.round(254 * random()) - 127),
    scales: model.scales.map(() => 1 / 127),
  };
}
