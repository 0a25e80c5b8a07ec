// How long work in the model shares its thread.

/** Awaited between small pieces of work. It may yield to the event loop, and throws if the work is cancelled. */
export type Pace = (done: number, total: number) => Promise<void>;
