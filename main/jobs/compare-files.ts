import { DISK } from '../bytes/disk';
import type { Both } from '../common/both';
import type { OnProgress } from '../common/progress';
import type { Comparison, ToleranceChoice } from '../compare/result';
import { JOBS } from './job-list';
import { expectJob, runJob } from './pool';

/** Two files under this many bytes each cannot exhaust the memory, and are compared in less time than a thread takes to start. */
const SMALL_FILE = 4 * 2 ** 20;

async function areSmall(paths: readonly string[]): Promise<boolean> {
  const stats = await Promise.all(paths.map((path) => DISK.stat(path)));
  return stats.every((stat) => (stat?.size ?? 0) < SMALL_FILE);
}

/** Starts the thread that these files will need, so that it is ready sooner. */
export async function expectComparison(paths: readonly string[]): Promise<void> {
  if (!(await areSmall(paths))) expectJob();
}

/** Large files get a thread of their own, so that running out of memory is an error like any other. */
export async function compareFiles(
  [a, b]: Both<string>,
  tolerance: ToleranceChoice,
  onProgress: OnProgress,
): Promise<Comparison> {
  const input = { name: '', a, b, tolerance };
  const isSmall = await areSmall([a, b]);
  const { comparison } = await (isSmall
    ? (await JOBS.pair())(input, onProgress)
    : runJob('pair', input, { onEvent: onProgress }));
  return comparison as Comparison;
}
