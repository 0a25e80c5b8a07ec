// The pipeline's runtime in a browser: WebGPU or WebAssembly, and embeddings from the page's own origin.
import wasmUrl from '@tensorflow/tfjs-backend-wasm/dist/tfjs-backend-wasm-simd.wasm?url';
import { type Remote, wrap } from 'comlink';
import { startWasm } from '../compute/cpu/backend';
import { openDevice } from '../compute/open-device';
import { InputError } from '../input-error';
import { DEFAULTS } from '../model/config';
import { createHelper, type Helper, helpersFor } from '../pipeline/helper';
import { fastTextFor, type Runtime } from '../pipeline/runtime';
import { preloadReaders } from '../table/read-sheet';

interface BrowserHelper extends Helper {
  warmUp(): Promise<void>;
}

export const HELPER_NAME = 'helper';

const helpers: Helper[] = [];

const openBrowserDevice: Runtime['openDevice'] = (only) =>
  openDevice({ wasmUrl, gpu: only ? undefined : navigator.gpu });

/** `base` is the URL of the page's folder. */
export function browserRuntime(base: string): Runtime {
  let downloading: Promise<Uint8Array> | undefined;
  return {
    openDevice: openBrowserDevice,
    helpers: () => helpers,
    loadEmbeddings: () =>
      (downloading ??= download(new URL('embeddings/fasttext.bin', base)).finally(
        () => (downloading = undefined),
      )),
  };
}

async function download(url: URL): Promise<Uint8Array> {
  let cause = 'the connection failed';
  try {
    const response = await fetch(url);
    if (response.ok) return new Uint8Array(await response.arrayBuffer());
    cause = `the server answered ${response.status}`;
  } catch {
    // `cause` already says so.
  }
  throw new InputError(
    `The word embeddings could not be downloaded (${cause}), so the model could not be trained.`,
  );
}

/** Fetches everything that reading and checking need, so that no request follows a drop. */
export async function warmUp(runtime: Runtime): Promise<void> {
  const starting = Array.from({ length: helpersFor(navigator.hardwareConcurrency) }, startHelper);
  // The first device that a browser opens has to wait for the GPU's driver to load.
  const waking = runtime.openDevice().then((device) => device.dispose());
  await Promise.allSettled([
    waking,
    preloadReaders(),
    startWasm(wasmUrl),
    fastTextFor(runtime, DEFAULTS),
    ...starting,
  ]);
}

async function startHelper(): Promise<void> {
  const thread = new Worker(self.location.href, { type: 'module', name: HELPER_NAME });
  const helper: Remote<BrowserHelper> = wrap(thread);
  await new Promise((resolve, reject) => {
    thread.onerror = (event) => {
      // Left alone, it would reach the page as a crash of this worker.
      event.preventDefault();
      reject(event);
    };
    helper.warmUp().then(resolve, reject);
  });
  helpers.push(helper);
}

export function createBrowserHelper(): BrowserHelper {
  return { ...createHelper(openBrowserDevice), warmUp: async () => void (await startWasm(wasmUrl)) };
}
