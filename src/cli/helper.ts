// The entry point of a thread that helps `oddcell check` to score a long table.
import { workerData } from 'node:worker_threads';
import { expose } from 'comlink';
import { createHelper } from '../pipeline/helper';
import { nodeRuntime } from './runtime';

expose(createHelper(nodeRuntime().openDevice), workerData);
