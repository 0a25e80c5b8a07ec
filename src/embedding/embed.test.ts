import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { shapeOf } from '../table/shape';
import { embedCharacters, embedWords } from './embed';
import { lookUpWord } from './fasttext';
import { HALF, readFastText } from './fasttext-file';

const file = readFileSync(new URL('../../public/embeddings/fasttext.bin', import.meta.url));
const model = readFastText(file);
const printed = readFileSync(new URL('printed-vectors.txt', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map((line) => line.trim().split(' '));

function characters(text) {
  const half = new Float32Array(HALF);
  embedCharacters(model, text, shapeOf(text), half);
  return half;
}

function words(text) {
  const half = new Float32Array(HALF);
  embedWords(model, text, half);
  return half;
}

const dot = (a, b) => a.reduce((sum, value, at) => sum + value * b[at], 0);

describe('the fastText look-up', () => {
  it.each(printed)('gives the vector that the fastText program printed for %s', (word, ...numbers) => {
    const vector = lookUpWord(model, word);
    expect(numbers).toHaveLength(HALF);
    // Eight bits a number account for this much.
    numbers.forEach((number, at) => expect(Math.abs(vector[at] - Number(number))).toBeLessThan(0.02));
  });

  it('refuses a file that is cut short or is something else', () => {
    for (const bytes of [
      file.subarray(0, 100_000),
      new Uint8Array(3),
      Buffer.from('<!doctype html>'.repeat(9)),
    ]) {
      expect(() => readFastText(bytes)).toThrow('damaged');
    }
  });
});

describe("a cell's embedding", () => {
  it('puts related words nearer than unrelated ones', () => {
    expect(dot(words('doctor'), words('nurse'))).toBeGreaterThan(
      dot(words('doctor'), words('granite')) + 0.2,
    );
  });

  it('sees case and punctuation in its character half only', () => {
    expect(words('St. Louis')).toEqual(words('st louis'));
    expect(characters('St. Louis')).not.toEqual(characters('st. louis'));
    expect(characters('St. Louis')).not.toEqual(characters('St, Louis'));
  });

  it('is finite for blank, wordless and enormous cells', () => {
    for (const text of ['', ' ', '?!', '\ud800', 'İ'.repeat(32_767), '𠮷 '.repeat(10_000)]) {
      expect([...characters(text), ...words(text)].every(Number.isFinite)).toBe(true);
    }
  });
});
