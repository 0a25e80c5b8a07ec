// All that fixes a network but its weights: its configuration, and what it knows of each column.
import type { Segment } from '../compute/class-heads';
import type { Config } from './config';
import { shapeClassCount, valueClassCount, type Vocabulary } from './vocabulary';

export interface ColumnDesign extends Vocabulary {
  name: string;
  /** The mean of its cells' raw embeddings. */
  centre: Float32Array;
  /** -ln of each class's share of the training cells: the surprise of a network that ignores the row. */
  valueRarity: Float32Array;
  shapeRarity: Float32Array;
}

export interface Design {
  config: Config;
  columns: ColumnDesign[];
  /** See `visibilityMatrix`. */
  visibility: Float32Array;
}

/**
 * Column c has softmax c over its values or bins, and softmax `columns.length + c` over its shapes. In the weights
 * a column's two lie side by side, so that one product serves both.
 */
export function segmentsOf({ columns }: Design): Segment[] {
  const values: Segment[] = [];
  const shapes: Segment[] = [];
  let start = 0;
  columns.forEach((vocabulary, column) => {
    values.push({ column, start, size: valueClassCount(vocabulary) });
    start += values[column].size;
    shapes.push({ column, start, size: shapeClassCount(vocabulary) });
    start += shapes[column].size;
  });
  return [...values, ...shapes];
}

/** In the order of the softmaxes' weights. */
export function raritiesOf({ columns }: Design): number[] {
  return columns.flatMap(({ valueRarity, shapeRarity }) => [...valueRarity, ...shapeRarity]);
}
