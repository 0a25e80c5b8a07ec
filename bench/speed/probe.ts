// Runs inside the page, before its own scripts, and notes when things happen. It changes nothing.
import type { WorkerEvent } from '../../src/worker/api';

/** Times are from `performance.now()`. */
export interface Probe {
  /** When each of these first happened: `drop`, `rows`, `flags` and `done`. */
  moments: Record<string, number>;
  /** Each time that the worker reported progress. */
  progress: { stage: string; time: number }[];
  /** Tasks of 50 ms or more on the page's thread. */
  longTasks: { start: number; duration: number }[];
  device?: string;
}

export type ProbedWindow = typeof window & { probe: Probe };

/** Playwright sends this function's text to the page, so it can use nothing from outside itself. */
export function installProbe(): void {
  const probe: Probe = { moments: {}, progress: [], longTasks: [] };
  (window as ProbedWindow).probe = probe;
  addEventListener('input', () => (probe.moments.drop ??= performance.now()), true);

  const signs = { rows: '[data-address]', done: '[data-status="done"]' };
  new MutationObserver(() => {
    for (const [moment, selector] of Object.entries(signs)) {
      if (!(moment in probe.moments) && document.querySelector(selector))
        probe.moments[moment] = performance.now();
    }
  }).observe(document, { subtree: true, childList: true, attributes: true });

  new PerformanceObserver((list) => {
    for (const { startTime, duration } of list.getEntries())
      probe.longTasks.push({ start: startTime, duration });
  }).observe({ type: 'longtask' });

  // Comlink opens a channel for the worker to call the page's listener on.
  window.MessageChannel = new Proxy(MessageChannel, {
    construct(Channel) {
      const channel = new Channel();
      channel.port1.addEventListener('message', ({ data }) => {
        const event: WorkerEvent | undefined = data?.argumentList?.[0]?.value;
        if (event?.type === 'snapshot' && event.snapshot?.summary.flagged)
          probe.moments.flags ??= performance.now();
        if (event?.type !== 'progress') return;
        probe.progress.push({ stage: event.progress.stage, time: performance.now() });
        probe.device = event.progress.device ?? probe.device;
      });
      return channel;
    },
  });
}
