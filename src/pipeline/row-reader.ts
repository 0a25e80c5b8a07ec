// Opens a saved network to answer clicks on a table's rows.
import type { HiddenCells, RowReading } from '../model/outputs';
import { compileRowReading } from '../model/read-row';
import type { SavedNetwork } from '../model/saved';
import type { Table } from '../table/table';
import { fastTextFor, type Runtime } from './runtime';

export interface RowReader {
  read(row: number): Promise<RowReading>;
  dispose(): void;
}

/** It runs on the CPU: one row takes less time there than a round trip to a GPU, and no device can be lost. */
export async function openRowReader(
  runtime: Runtime,
  network: SavedNetwork,
  table: Table,
  hidden?: HiddenCells,
): Promise<RowReader> {
  const fastText = await fastTextFor(runtime, network.config);
  const device = await runtime.openDevice('wasm');
  try {
    const read = await compileRowReading(device, network, fastText, { table, hidden });
    return { read, dispose: () => device.dispose() };
  } catch (error) {
    device.dispose();
    throw error;
  }
}
