// Deals the sample into batches, with the noise that training needs: hidden keys, replaced cells, blurred bins.
import { pick, type Random, randomNormal, sampleIndices } from '../random';
import { allocateBatch, type Batch, putCell } from './batch';
import { HIDDEN_SLOT, type Sample } from './sample';
import { binClass, OTHER } from './vocabulary';

export type TrainingBatch = Batch & {
  /** [B, C]: 1 where the cell was replaced by another of its column. */
  replaced: Float32Array;
};

/** A number's target bin is moved by about this many, so that neighbouring bins learn from each other. */
const BIN_BLUR = 0.7;

/** Each call refills the same arrays with the next `size` of `rows`, which are shuffled for each pass. */
export function dealBatches(
  sample: Sample,
  rows: number[],
  size: number,
  random: Random,
): () => TrainingBatch {
  const { design, cells, slots } = sample;
  const { keyDropout, rareKeyDropout, replacedShare, discriminator } = design.config;
  const count = design.columns.length;
  const batch: TrainingBatch = {
    ...allocateBatch(size, count),

    replaced: new Float32Array(size * count),
  };
  let order: Uint32Array = new Uint32Array(0);
  let dealt = 0;

  const dealCell = (place: number, row: number, column: number): void => {
    const own = slots[column][row];
    const donor = discriminator && random() < replacedShare ? pick(random, slots[column]) : own;
    // Nothing could tell a replacement of the same class, so it would only teach the discriminator to guess.
    const isTelling =
      !cells.missing[own] && !cells.missing[donor] && cells.classes[own] !== cells.classes[donor];
    const slot = isTelling ? donor : own;
    const dropout = cells.classes[slot] === OTHER ? rareKeyDropout : keyDropout;
    const at = place * count + column;
    putCell(design, batch, place, column, cells, slot, slot !== HIDDEN_SLOT && random() >= dropout);
    batch.replaced[at] = Number(slot !== own);

    const vocabulary = design.columns[column];
    if (vocabulary.bins > 0 && cells.classes[slot] !== OTHER) {
      const rank = cells.ranks[slot] + (BIN_BLUR * randomNormal(random)) / vocabulary.bins;
      batch.classes[at + place * count] = binClass(vocabulary, rank);
    }
  };

  return () => {
    for (let place = 0; place < size; place++) {
      if (dealt === order.length) [order, dealt] = [sampleIndices(random, rows.length), 0];
      const row = rows[order[dealt++]];
      for (let column = 0; column < count; column++) dealCell(place, row, column);
    }
    return batch;
  };
}
