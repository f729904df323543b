/** The entry of a worker thread. It runs one job. */
import { parentPort, workerData } from 'node:worker_threads';
import { JOBS } from './job-list';
import type { JobMessage, JobRequest } from './jobs';

const { name, input } = workerData as JobRequest;
const post = (message: JobMessage): void => parentPort?.postMessage(message);

// A rejection ends the thread, and the parent hears of it as an error.
void JOBS[name]()
  .then((job) =>
    job(input as never, (event: unknown) => {
      post({ event });
    }),
  )
  .then((result: unknown) => {
    post({ result });
  });
