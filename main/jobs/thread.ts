import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { OutOfMemoryError } from '../bytes/limits';
import type { JOBS } from './job-list';

export interface JobRequest {
  name: keyof typeof JOBS;
  input: unknown;
}

/** About the oldest request that has no answer yet. */
export type JobMessage = { event: unknown } | { result: unknown } | { failure: string };

interface Queued {
  request: JobRequest;
  onEvent: (event: unknown) => void;
  resolve: (result: unknown) => void;
  reject: (error: Error) => void;
}

/** A worker thread that runs jobs one after another. If it dies, the job that it was on fails, and another takes over. */
export class JobThread {
  private worker?: Worker;
  private readonly queue: Queued[] = [];

  get isBusy(): boolean {
    return this.queue.length > 0;
  }

  run(request: JobRequest, onEvent: Queued['onEvent']): Promise<unknown> {
    return new Promise((resolve, reject) => this.post({ request, onEvent, resolve, reject }));
  }

  /** Starts the thread before there is work for it. That alone does not keep a command from ending. */
  warmUp(): void {
    (this.worker ??= this.start()).unref();
  }

  /** Ends the thread at once, and fails all that it had to do. */
  stop(): void {
    void this.worker?.terminate();
    this.worker = undefined;
    for (const job of this.queue.splice(0)) job.reject(new Error('Cancelled.'));
  }

  private post(job: Queued): void {
    this.worker ??= this.start();
    this.worker.postMessage(job.request);
    this.worker.ref();
    this.queue.push(job);
  }

  private start(): Worker {
    // Every bundled file lies in one folder.
    const worker = new Worker(join(__dirname, 'worker.cjs'));
    let cause = new Error('The worker stopped unexpectedly.');
    worker.on('message', (message: JobMessage) => {
      if (worker === this.worker) this.hear(message);
    });
    worker.on('error', (error: NodeJS.ErrnoException) => {
      cause = error.code === 'ERR_WORKER_OUT_OF_MEMORY' ? new OutOfMemoryError() : error;
    });
    worker.on('exit', () => {
      if (worker !== this.worker) return;
      this.worker = undefined;
      const [failed, ...waiting] = this.queue.splice(0);
      failed?.reject(cause);
      for (const job of waiting) this.post(job);
    });
    return worker;
  }

  private hear(message: JobMessage): void {
    if ('event' in message) return this.queue[0]?.onEvent(message.event);
    const job = this.queue.shift();
    // A thread with nothing to do must not keep a command from ending.
    if (!this.isBusy) this.worker?.unref();
    if ('result' in message) job?.resolve(message.result);
    else job?.reject(new Error(message.failure));
  }
}
