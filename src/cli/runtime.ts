// The pipeline's surroundings under Node, for the command line and the benchmarks.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { loadDawn } from '../compute/dawn';
import { openDevice } from '../compute/open-device';
import type { Runtime } from '../pipeline/runtime';
import { PUBLIC_FOLDER } from './folders';

/** Keep one runtime for many checks: the parsed embeddings are cached on it. */
export function nodeRuntime(): Runtime {
  return {
    openDevice: async (only) =>
      openDevice(only ? { avoidGpu: 'The GPU failed, so the CPU took over.' } : { gpu: await loadDawn() }),
    loadEmbeddings: () => readFile(join(PUBLIC_FOLDER, 'embeddings/fasttext.bin')),
    loadWords: () => readFile(join(PUBLIC_FOLDER, 'words/english.bin')),
  };
}
