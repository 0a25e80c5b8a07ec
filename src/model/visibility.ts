// The visibility matrix (definition 2), for the decoder's character head.
import { abridge } from '../embedding/embed';

/** Enough of a column's values to meet any trigram that is typical of it. */
const VALUES_READ = 100;

/**
 * `[column * columns + seen]` is 1 where the two columns' values share a character trigram. It is one matrix for
 * the table, since a mask made from a cell's own text would tell the decoder what the cell holds.
 */
export function visibilityMatrix(valuesByColumn: string[][]): Float32Array {
  const trigrams = valuesByColumn.map((values) => trigramsOf(values.slice(0, VALUES_READ)));
  const count = trigrams.length;
  const matrix = new Float32Array(count * count);
  trigrams.forEach((own, column) => {
    const listed = [...own];
    for (let seen = 0; seen <= column; seen++) {
      const shared = listed.some((trigram) => trigrams[seen].has(trigram));
      matrix[column * count + seen] = matrix[seen * count + column] = Number(shared);
    }
  });
  return matrix;
}

function trigramsOf(values: string[]): Set<string> {
  const trigrams = new Set<string>();
  for (const value of values) {
    const text = `<${abridge(value).toLowerCase()}>`;
    for (let at = 0; at + 3 <= text.length; at++) trigrams.add(text.slice(at, at + 3));
  }
  return trigrams;
}
