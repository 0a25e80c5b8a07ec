// Fetches one of the page's own files. It always ends, even where the connection neither fails nor delivers.

/** A slow connection may take minutes in all, but is not silent for this long. */
const LONGEST_SILENCE_MS = 15_000;

/** Rejects with the cause, in words that fit into a sentence. */
export async function fetchFile(url: URL): Promise<Uint8Array> {
  const stalled = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  const waitAnew = (): void => {
    clearTimeout(timer);
    timer = setTimeout(() => stalled.abort(), LONGEST_SILENCE_MS);
  };
  const watch = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      waitAnew();
      controller.enqueue(chunk);
    },
  });
  let cause = 'the connection failed';
  try {
    waitAnew();
    const response = await fetch(url, { signal: stalled.signal });
    if (response.ok)
      return new Uint8Array(await new Response(response.body!.pipeThrough(watch)).arrayBuffer());
    cause = `the server answered ${response.status}`;
  } catch {
    if (stalled.signal.aborted) cause = 'the connection stalled';
  } finally {
    clearTimeout(timer);
  }
  throw new Error(cause);
}
