// The pass that scores, and its sizes. A part of a table is worth sending to another thread, and takes a moment.
import type { Device, HostTensor, Workspace } from '../compute/device';
import type { Table } from '../table/table';
import { WIDTH } from './cells';
import { DEFAULTS } from './config';
import type { Design } from './design';
import { scoringSpec } from './forward';
import type { SavedNetwork } from './saved';
import type { Pass } from './table-rows';

export interface ScoringSizes {
  batchRows: number;
  /** A whole number of batches. */
  partRows: number;
  /** How many embeddings are kept on the device. */
  slots: number;
}

/** A compiled `scoringSpec`. */
export interface Scorer extends Pass {
  sizes: ScoringSizes;
}

/**
 * Cells in a batch. The CPU's stay in its cache and hold its thread briefly; a GPU's are as many as keep the widest
 * softmaxes inside one binding.
 */
const BATCH_CELLS: Record<Device['kind'], number> = { wasm: 2048, webgpu: 16_384 };
const PART_CELLS = 16_384;
/** Embeddings are kept for as many values as this many parts could hold: 13 MB. */
const PARTS_KEPT = 2;

/** `scale` shrinks the batches. */
export function scoringSizes(
  kind: Device['kind'],
  design: Design,
  tables: Table[],
  scale: number,
): ScoringSizes {
  const count = design.columns.length;
  const longest = Math.max(DEFAULTS.batchRows, ...tables.map(({ rowCount }) => rowCount));
  const batchRows = Math.min(longest, Math.ceil((BATCH_CELLS[kind] * scale) / count));
  const partRows = batchRows * Math.max(1, Math.round(PART_CELLS / (batchRows * count)));
  const values = tables.flatMap(({ columns }) => columns).reduce((sum, { values }) => sum + values.length, 0);
  return { batchRows, partRows, slots: 1 + Math.min(values, PARTS_KEPT * partRows * count) };
}

/** The constant `vectors`, with at least `slots` rows, which starts with `first`. */
export function vectorTable(slots: number, first: Float32Array = new Float32Array(0)): HostTensor {
  const values = first.length < slots * WIDTH ? new Float32Array(slots * WIDTH) : first;
  if (values !== first) values.set(first);
  return { shape: [values.length / WIDTH, WIDTH], values };
}

/** A saved network's weights, with room for `slots` embeddings. */
export function loadSaved(device: Device, { weights }: SavedNetwork, slots: number): Promise<Workspace> {
  return device.load({ parameters: weights, constants: { vectors: vectorTable(slots) } });
}

export async function compileScorer(
  workspace: Workspace,
  design: Design,
  sizes: ScoringSizes,
): Promise<Scorer> {
  const forward = await workspace.compileForward(scoringSpec(design, sizes.batchRows));
  return { design, sizes, workspace, forward };
}
