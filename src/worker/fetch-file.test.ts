import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { unlessStopped } from '../pipeline/runtime';
import { fetchFile } from './fetch-file';

/** A server that sends one byte after each of these pauses, and then ends or falls silent. */
function serve(pauses, ends) {
  vi.stubGlobal('fetch', async (_, { signal }) => {
    const start = (controller) => {
      signal.addEventListener('abort', () => controller.error(signal.reason));
      let time = 0;
      for (const pause of pauses) setTimeout(() => controller.enqueue(Uint8Array.of(1)), (time += pause));
      if (ends) setTimeout(() => controller.close(), time);
    };
    return new Response(new ReadableStream({ start }));
  });
}

async function outcomeOf(promise) {
  const outcome = promise.catch((error) => error.message);
  await vi.runAllTimersAsync();
  return outcome;
}

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers().unstubAllGlobals());

test('a download that falls silent ends, with the cause', async () => {
  serve([1000], false);
  expect(await outcomeOf(fetchFile(new URL('file:///words')))).toBe('the connection stalled');
});

test('a slow download that keeps coming is waited for', async () => {
  serve([10_000, 10_000, 10_000], true);
  expect(await outcomeOf(fetchFile(new URL('file:///words')))).toEqual(Uint8Array.of(1, 1, 1));
});

test('Stop ends the wait for a download', async () => {
  const stop = new AbortController();
  const waiting = unlessStopped(new Promise(() => undefined), stop.signal);
  stop.abort();
  expect(await outcomeOf(waiting)).toContain('stopped while it waited');
});
