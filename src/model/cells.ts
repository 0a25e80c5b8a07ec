// A cell's text to everything that the network needs of it: its embedding and its classes.
import { addHashed, embedCharacters, embedWords } from '../embedding/embed';
import { type FastText, HALF } from '../embedding/fasttext-file';
import { isMissing } from '../table/meaning/missing';
import { binClass, cellShape, OTHER, rankOf, type Vocabulary } from './vocabulary';

/** d_model: the character half, then the word half. */
export const WIDTH = 2 * HALF;
/** Brings a half of unit length to entries of about 0.3. Larger ones make training unsteady at our rate. */
const GAIN = 2;
const RANK_STEPS = 1024;

/** Coded cells, each in a numbered slot. */
export interface Cells {
  vectors: Float32Array;
  classes: Int16Array;
  shapes: Uint8Array;
  /** NaN for a cell that is not a number in a numeric column. */
  ranks: Float32Array;
  /** 1 for a blank, a placeholder or an error value. */
  missing: Uint8Array;
}

export type Coder = (text: string, cells: Cells, slot: number) => void;

export function allocateCells(slots: number): Cells {
  return {
    vectors: new Float32Array(slots * WIDTH),
    classes: new Int16Array(slots),
    shapes: new Uint8Array(slots),
    ranks: new Float32Array(slots),
    missing: new Uint8Array(slots),
  };
}

/** fastText's vectors for numbers carry no magnitude, so a number's word half is cosines of its rank. */
const RANK_VECTORS = Array.from({ length: RANK_STEPS + 1 }, (_, step) =>
  Float32Array.from({ length: HALF }, (_, at) => {
    // The slow cosines, which carry the trend, come many times over; the fastest makes 13 half turns.
    const frequency = 1 + Math.floor((at * at) / 200);
    return Math.cos((Math.PI * frequency * step) / RANK_STEPS) * Math.sqrt(2 / HALF);
  }),
);

/** The vectors that it writes are raw: `createCentrer` finishes them. */
export function createCoder(fastText: FastText, vocabulary: Vocabulary): Coder {
  const classesOf = (texts: string[]): Map<string, number> =>
    new Map(texts.map((text, at) => [text, at + 1]));
  const valueClasses = classesOf(vocabulary.candidates);
  const shapeClasses = classesOf(vocabulary.shapes);
  const characters = new Float32Array(HALF);
  const words = new Float32Array(HALF);

  return (text, cells, slot) => {
    const shape = cellShape(text);
    const rank = rankOf(vocabulary, text);
    const isNumber = !Number.isNaN(rank);
    embedCharacters(fastText, text, shape, characters);
    if (!isNumber) embedWords(fastText, text, words);
    cells.vectors.set(characters, slot * WIDTH);
    cells.vectors.set(isNumber ? RANK_VECTORS[Math.round(rank * RANK_STEPS)] : words, slot * WIDTH + HALF);
    cells.classes[slot] =
      isNumber && vocabulary.bins > 0 ? binClass(vocabulary, rank) : (valueClasses.get(text) ?? OTHER);
    cells.shapes[slot] = shapeClasses.get(shape) ?? OTHER;
    cells.ranks[slot] = rank;
    cells.missing[slot] = Number(isMissing(text));
  };
}

/**
 * Takes the column's mean vector away, which leaves what tells its values apart, and flips signs in a pattern of
 * the column's own. Attention adds vectors up; without the flips, "yes" in one column would equal "yes" in another.
 */
export function createCentrer(column: number, centre: Float32Array): (cells: Cells, slot: number) => void {
  const signs = new Float32Array(WIDTH);
  addHashed(`characters ${column}`, GAIN * Math.sqrt(HALF), signs.subarray(0, HALF));
  addHashed(`words ${column}`, GAIN * Math.sqrt(HALF), signs.subarray(HALF));
  return ({ vectors }, slot) => {
    for (let at = 0, place = slot * WIDTH; at < WIDTH; at++, place++) {
      vectors[place] = (vectors[place] - centre[at]) * signs[at];
    }
  };
}
