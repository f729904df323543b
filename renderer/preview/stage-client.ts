import { createBirpc, type BirpcReturn } from 'birpc';
import type { StageEvents } from './protocol';
import type { Stage } from './stage/stage';

export type StageClient = BirpcReturn<Stage, StageEvents>;

/** Starts a drawing worker. `$close` ends it, which frees all that it holds, on the GPU too. */
export function startStage(events: StageEvents): StageClient {
  const worker = new Worker(new URL('./stage/worker.ts', import.meta.url), { type: 'module', name: 'preview' });
  worker.addEventListener('error', ({ message }) => events.failed(message || 'The preview could not start.'));
  return createBirpc<Stage, StageEvents>(events, {
    post: (message: { a?: unknown[] }) => {
      const moved = message.a?.filter((value) => value instanceof MessagePort || value instanceof OffscreenCanvas);
      worker.postMessage(message, moved ?? []);
    },
    on: (listener) => worker.addEventListener('message', (event) => void listener(event.data)),
    off: () => worker.terminate(),
    bind: 'functions',
    timeout: -1,
  });
}
