// A trained network as one plain value: JSON values and Float32Arrays, which can be stored or posted.
import type { Weights } from '../compute/device';
import { InputError } from '../input-error';
import { WIDTH } from './cells';
import { DEFAULTS } from './config';
import type { ColumnDesign, Design } from './design';
import { initialParameters } from './parameters';
import { shapeClassCount, valueClassCount } from './vocabulary';

/** Raise it with any change to the layers, the embeddings or the way that cells are coded. */
const VERSION = 1;
/** The part of the config that scoring reads. The rest only shaped training, and may change within a version. */
const LAYER_CHOICES = ['seesItself', 'mixer', 'discriminator', 'embeddings', 'headWidth', 'filters'] as const;

export interface SavedNetwork extends Design {
  version: number;
  weights: Weights;
}

export function saveNetwork(design: Design, weights: Weights): SavedNetwork {
  return { version: VERSION, ...design, weights };
}

/** Gives back `value` if it is a whole network that this version can run. */
export function checkSaved(value: unknown): SavedNetwork {
  const saved = value as SavedNetwork | undefined;
  if (typeof saved?.version === 'number' && saved.version > VERSION) {
    throw new InputError('This network was saved by a newer version of Oddcell.');
  }
  if (saved?.version !== VERSION || !isWhole(saved)) throw new InputError('The saved network is damaged.');
  return saved;
}

function isWhole(saved: SavedNetwork): boolean {
  const { config, columns, visibility, weights } = saved;
  const isConfig = LAYER_CHOICES.every((key) => typeof config?.[key] === typeof DEFAULTS[key]);
  if (!isConfig || !Array.isArray(columns) || columns.length === 0 || !columns.every(isColumn)) return false;
  // The widths are checked against the weights first, so that a damaged one cannot ask for a vast allocation.
  const widthsAgree =
    holds(weights?.narrow?.values, WIDTH * config.headWidth) &&
    (!config.discriminator || holds(weights['discriminator.cell']?.values, config.filters));
  if (!widthsAgree || !holds(visibility, columns.length ** 2)) return false;
  return Object.entries(initialParameters(saved, () => 0)).every(
    ([name, { shape, values }]) =>
      String(weights[name]?.shape) === String(shape) && holds(weights[name].values, values.length),
  );
}

function isColumn(column: ColumnDesign): boolean {
  const isList = (list: unknown, type: string): boolean =>
    Array.isArray(list) && list.every((item) => typeof item === type);
  return (
    typeof column?.name === 'string' &&
    isList(column.candidates, 'string') &&
    isList(column.shapes, 'string') &&
    isList(column.quantiles, 'number') &&
    holds(column.centre, WIDTH) &&
    holds(column.valueRarity, valueClassCount(column)) &&
    holds(column.shapeRarity, shapeClassCount(column))
  );
}

function holds(values: unknown, length: number): boolean {
  return values instanceof Float32Array && values.length === length && values.every(Number.isFinite);
}
