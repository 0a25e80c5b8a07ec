// Starts the threads that help `oddcell check`.
import { availableParallelism } from 'node:os';
import { MessageChannel, Worker } from 'node:worker_threads';
import { type Endpoint, wrap } from 'comlink';
import type { Device } from '../compute/device';
import { type Helper, helpersFor } from '../pipeline/helper';
import { HELPER_SCRIPT } from './folders';

/** Only for the CPU, since Dawn is a native module that one thread owns. They never keep the process alive. */
export function startHelpers(kind: Device['kind']): Helper[] {
  return Array.from({ length: kind === 'wasm' ? helpersFor(availableParallelism()) : 0 }, () => {
    const { port1, port2 } = new MessageChannel();
    const thread = new Worker(HELPER_SCRIPT, { workerData: port2, transferList: [port2] });
    // The parts of a helper that fails are scored by this thread.
    thread.on('error', () => {}).unref();
    const helper = wrap<Helper>(port1 as unknown as Endpoint);
    port1.unref();
    return helper;
  });
}
