// fastText's look-up: a word's vector is the mean of its own row, if it has one, and its character n-grams' rows.
import { createRandom } from '../random';
import { type FastText, HALF, LONGEST_NGRAM, SHORTEST_NGRAM } from './fasttext-file';

const FNV_OFFSET = 0x811c9dc5;
const FNV_PRIME = 0x01000193;

const encoder = new TextEncoder();
const scratch = new Uint8Array(2048);
// fastText hashes bytes as signed.
const signed = new Int8Array(scratch.buffer);

function addRow({ rows, scales }: FastText, row: number, sum: Float32Array): void {
  const scale = scales[row];
  const start = row * HALF;
  for (let at = 0; at < HALF; at++) sum[at] += scale * rows[start + at];
}

function continuesCharacter(byte: number): boolean {
  return (byte & 0xc0) === 0x80;
}

/** Adds the rows of the n-grams of `<text>`, counted in code points, to `sum`. Returns how many there were. */
export function addNgrams(model: FastText, text: string, longest: number, sum: Float32Array): number {
  const { written } = encoder.encodeInto(`<${text}>`, scratch);
  const firstBucket = model.words.size;
  let count = 0;
  for (let start = 0; start < written; start++) {
    if (continuesCharacter(signed[start])) continue;
    let hash = FNV_OFFSET;
    for (let end = start, length = 1; end < written && length <= longest; length++) {
      do hash = Math.imul(hash ^ signed[end++], FNV_PRIME);
      while (end < written && continuesCharacter(signed[end]));
      if (length < SHORTEST_NGRAM) continue;
      addRow(model, firstBucket + ((hash >>> 0) % model.buckets), sum);
      count++;
    }
  }
  return count;
}

/** Writes to `vector` what `fasttext print-word-vectors` prints for `word`. */
export function lookUpWord(model: FastText, word: string, vector: Float32Array): void {
  vector.fill(0);
  const row = model.words.get(word);
  if (row !== undefined) addRow(model, row, vector);
  const count = addNgrams(model, word, LONGEST_NGRAM, vector) + (row === undefined ? 0 : 1);
  for (let at = 0; at < HALF; at++) vector[at] /= count;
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
