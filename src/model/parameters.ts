// The network's parameters: their names, shapes and first values.
import type { HostTensor, Weights } from '../compute/device';
import { HALF } from '../embedding/fasttext-file';
import { type Random, randomNormal } from '../random';
import { WIDTH } from './cells';
import { type Design, raritiesOf } from './design';
import { CELL_CLUES, WIDEST_FILTER } from './discriminator';

const HEADS = 2;

type Parameter = HostTensor<Float32Array>;

/** The discriminator's names start with `discriminator.`; all the others are the generator's. */
export function initialParameters(design: Design, random: Random): Weights {
  const { headWidth, filters, mixer, discriminator, replacedShare } = design.config;
  const count = design.columns.length;
  const rarities = raritiesOf(design);
  const zeros = (...shape: number[]): Parameter => ({
    shape,
    values: new Float32Array(shape.reduce((size, length) => size * length)),
  });
  const normal = (spread: number, ...shape: number[]): Parameter => ({
    shape,
    values: zeros(...shape).values.map(() => spread * randomNormal(random)),
  });
  /** Its last two sizes are its inputs and outputs. It keeps their variance. */
  const matrix = (...shape: number[]): Parameter => normal(shape[shape.length - 2] ** -0.5, ...shape);

  const attentionLayer = (layer: string): Weights => ({
    [`${layer}.query`]: normal(0.02, HEADS, HALF, HALF),
    [`${layer}.key`]: matrix(HEADS, HALF, HALF),
    [`${layer}.null`]: zeros(WIDTH),
    [`${layer}.pairs`]: zeros(HEADS, count, count),
  });
  const denseLayers = (): Weights => ({
    'encoder.weights': matrix(count, WIDTH, WIDTH),
    'decoder.weights': matrix(WIDTH, WIDTH),
  });
  const discriminatorLayers = (): Weights => ({
    'discriminator.filters': matrix(WIDEST_FILTER * WIDTH, filters),
    'discriminator.filters.bias': zeros(filters),
    'discriminator.row': matrix(filters, 1),
    'discriminator.clues': matrix(CELL_CLUES, filters),
    'discriminator.columns.bias': zeros(count, filters),
    // Until it has learned better, it gives every cell the same small chance.
    'discriminator.cell': normal(0.05, filters, 1),
    'discriminator.cell.bias': {
      shape: [count],
      values: new Float32Array(count).fill(Math.log(replacedShare)),
    },
  });

  return {
    columns: normal(0.5, count, WIDTH),
    ...(mixer === 'dense' ? denseLayers() : { ...attentionLayer('encoder'), ...attentionLayer('decoder') }),
    reconstruction: normal(0.02, HEADS, HALF, HALF),
    narrow: matrix(WIDTH, headWidth),
    softmax: normal(0.02, rarities.length, headWidth),
    // With small weights, each softmax then starts at its column's frequencies.
    'softmax.bias': { shape: [rarities.length], values: Float32Array.from(rarities, (rarity) => -rarity) },
    ...(discriminator ? discriminatorLayers() : {}),
  };
}
