// Runs work on the best device, and again more cautiously if the device or the numbers fail.
import { type Device, DeviceError } from '../compute/device';
import { DivergedError } from '../model/forward';
import type { Runtime } from './runtime';

export interface Attempt {
  device: Device;
  /** Asks for smaller batches and a lower rate. */
  cautious: boolean;
}

const CAUSES = {
  lost: 'The connection to the GPU was lost',
  'out-of-memory': 'The network ran out of memory',
  invalid: 'The GPU could not run the network',
  diverged: 'The network gave results that were not numbers',
};

/**
 * Tries the best device; then smaller batches on it; and then both again on the CPU, if that was a GPU. Each failure
 * adds a sentence to `notes`. Every device is disposed of, and nothing is kept from an attempt that failed.
 */
export async function withRecovery<T>(
  runtime: Runtime,
  notes: string[],
  work: (attempt: Attempt) => Promise<T>,
): Promise<T> {
  let only: 'wasm' | undefined;
  let cautious = false;
  for (;;) {
    let device: Device | undefined;
    try {
      device = await runtime.openDevice(only);
      return await work({ device, cautious });
    } catch (error) {
      if (!(error instanceof DeviceError || error instanceof DivergedError)) throw error;
      const cause = CAUSES[error instanceof DeviceError ? error.fault : 'diverged'];
      if (cautious && (only ?? device?.kind) === 'wasm') {
        throw new Error(`${cause}, even on the CPU with smaller batches.`, { cause: error });
      }
      if (cautious) only = 'wasm';
      cautious = !cautious;
      notes.push(`${cause}, so it started again ${cautious ? 'with smaller batches' : 'on the CPU'}.`);
    } finally {
      device?.dispose();
    }
  }
}
