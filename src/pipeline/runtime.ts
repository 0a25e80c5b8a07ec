// What the pipeline needs from the place where it runs. The worker and the command line each supply one.
import type { Device } from '../compute/device';
import { type Lexicon, readLexicon } from '../detect/knowledge/lexicon';
import { withRandomRows } from '../embedding/fasttext';
import { type FastText, readFastText } from '../embedding/fasttext-file';
import type { Config } from '../model/config';
import type { Helper } from './helper';

export interface Runtime {
  /** The best device there is or, with `'wasm'`, the CPU. The caller disposes of it. */
  openDevice(only?: 'wasm'): Promise<Device>;
  /** The bytes of `public/embeddings/fasttext.bin`. Asked for once for each runtime, unless it fails. */
  loadEmbeddings(): Promise<Uint8Array>;
  /** The same for `public/words/english.bin`. */
  loadWords(): Promise<Uint8Array>;
  /** Threads that can score on such a device. Asked only for a long table, before training, so they can start meanwhile. */
  helpers?(kind: Device['kind']): Helper[];
}

const loaded = new WeakMap<Runtime, FastText>();
const lexicons = new WeakMap<Runtime, Lexicon>();

export async function lexiconFor(runtime: Runtime): Promise<Lexicon> {
  if (!lexicons.has(runtime)) lexicons.set(runtime, readLexicon(await runtime.loadWords()));
  return lexicons.get(runtime)!;
}

export async function fastTextFor(runtime: Runtime, { embeddings }: Config): Promise<FastText> {
  const fastText = loaded.get(runtime) ?? readFastText(await runtime.loadEmbeddings());
  loaded.set(runtime, fastText);
  return embeddings === 'random' ? withRandomRows(fastText) : fastText;
}
