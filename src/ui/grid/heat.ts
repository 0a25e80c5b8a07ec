// The attention overlay: how much of the model's attention each column got when it rebuilt the selected cell.
import type { CSSProperties } from 'react';
import type { State } from '../state/store';

/** Less than this would read as 0%. */
const FAINTEST = 0.005;

/** By seen column, for the head on show. Absent until the selected row has been read. */
export function attentionOf({ cell, reading, head }: State): number[] | undefined {
  return cell && reading?.row === cell.row ? reading.network.attention[head][cell.column] : undefined;
}

export function heatOf(state: State, column: number): number | undefined {
  const weight = attentionOf(state)?.[column];
  return weight !== undefined && weight >= FAINTEST ? weight : undefined;
}

/** The square root keeps weak attention visible in a wide table, where it is spread thin. */
export function heatStyle(weight: number | undefined): CSSProperties | undefined {
  return weight === undefined ? undefined : ({ '--weight': Math.sqrt(weight) } as CSSProperties);
}
