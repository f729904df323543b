/** The one pool of worker threads, which the window and the terminal both use. */
import { availableParallelism } from 'node:os';
import type { JOBS } from './job-list';
import { JobThread } from './thread';

type JobName = keyof typeof JOBS;
type JobOf<Name extends JobName> = Awaited<ReturnType<(typeof JOBS)[Name]>>;
type InputOf<Name extends JobName> = Parameters<JobOf<Name>>[0];
type EventOf<Name extends JobName> = Parameters<NonNullable<Parameters<JobOf<Name>>[1]>>[0];
export type ResultOf<Name extends JobName> = Awaited<ReturnType<JobOf<Name>>>;

/** How one of many jobs ended. `index` is its place among the inputs. */
export type Finished<Result> = { index: number } & ({ result: Result } | { error: unknown });

/** In milliseconds. A thread that has had no work for this long ends, which gives its memory back. */
const IDLE_TIME = 500;
/** While a file is being edited, the next job follows soon and must not wait for a new thread. */
export const EDITING_PAUSE = 120_000;

const idle = new Map<JobThread, NodeJS.Timeout>();

function takeThread(): JobThread {
  const [thread = new JobThread()] = idle.keys();
  clearTimeout(idle.get(thread));
  idle.delete(thread);
  return thread;
}

function giveBack(thread: JobThread, linger = IDLE_TIME): void {
  const end = (): void => {
    idle.delete(thread);
    thread.stop();
  };
  if (thread.isBusy) end();
  else idle.set(thread, setTimeout(end, linger).unref());
}

/** Has a thread start while the caller gets ready to give it a job. */
export function expectJob(): void {
  const thread = takeThread();
  thread.warmUp();
  giveBack(thread);
}

/** Runs a job at once, in a thread of its own. Aborting ends the thread, even inside a long synchronous call. */
export async function runJob<Name extends JobName>(
  name: Name,
  input: InputOf<Name>,
  { onEvent, signal, linger }: { onEvent?: (event: EventOf<Name>) => void; signal?: AbortSignal; linger?: number } = {},
): Promise<ResultOf<Name>> {
  const thread = takeThread();
  const stop = (): void => thread.stop();
  signal?.addEventListener('abort', stop);
  try {
    return (await thread.run({ name, input }, (event) => onEvent?.(event))) as ResultOf<Name>;
  } finally {
    signal?.removeEventListener('abort', stop);
    giveBack(thread, linger);
  }
}

/**
 * Runs a job for each input, on all cores, and yields each outcome as it comes. A thread that dies costs only the input
 * that it was on. No more is started than the caller takes, so memory does not grow with the count.
 */
export async function* runJobs<Name extends JobName>(
  name: Name,
  inputs: readonly InputOf<Name>[],
  { onEvent, signal }: { onEvent?: (event: EventOf<Name>, index: number) => void; signal?: AbortSignal } = {},
): AsyncGenerator<Finished<ResultOf<Name>>> {
  const threads = Array.from({ length: Math.min(inputs.length, availableParallelism()) }, takeThread);
  const running = new Map<number, Promise<{ finished: Finished<ResultOf<Name>>; thread: JobThread }>>();
  let next = 0;

  function start(thread: JobThread): void {
    if (next === inputs.length) return;
    const index = next++;
    const outcome = thread.run({ name, input: inputs[index] }, (event) => onEvent?.(event, index));
    running.set(
      index,
      outcome.then(
        (result) => ({ thread, finished: { index, result: result as ResultOf<Name> } }),
        (error: unknown) => ({ thread, finished: { index, error } }),
      ),
    );
  }

  const stop = (): void => threads.forEach((thread) => thread.stop());
  signal?.addEventListener('abort', stop);
  try {
    // Among many inputs each thread has its next ones at hand, so that it does not wait for this one between them.
    const queued = Math.min(4, Math.ceil(inputs.length / threads.length / 16));
    for (let round = 0; round < queued; round++) threads.forEach(start);
    while (running.size) {
      const { finished, thread } = await Promise.race(running.values());
      if (signal?.aborted) return;
      running.delete(finished.index);
      start(thread);
      yield finished;
    }
  } finally {
    signal?.removeEventListener('abort', stop);
    threads.forEach((thread) => giveBack(thread));
  }
}

/** The outcomes of `runJobs` in the order of their inputs. */
export async function* inOrder<Result>(
  outcomes: AsyncIterable<Finished<Result>>,
): AsyncGenerator<Finished<Result>, void> {
  const waiting = new Map<number, Finished<Result>>();
  let next = 0;
  for await (const outcome of outcomes) {
    waiting.set(outcome.index, outcome);
    for (let due = waiting.get(next); due; due = waiting.get(next)) {
      waiting.delete(next++);
      yield due;
    }
  }
}
