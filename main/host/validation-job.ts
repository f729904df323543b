import type { OpenOptions } from '../asset/asset';
import type { Problems } from '../asset/problem';
import type { Progress } from '../asset/progress';
import { messageOf } from '../asset/text';
import { checkStructure } from '../checks/khronos/structure';
import type { Config } from '../checks/problem-list';
import type { Report } from '../checks/report';
import { validate } from '../checks/validate';
import { openAsset } from '../formats/open';
import { runJob } from './jobs';

export interface ValidationInput {
  paths: string[];
  /** The index of the next path. Threads that share it share the work. */
  next?: Int32Array;
  options?: OpenOptions;
  config?: Config;
}

/** News of the file at `index`. The last has its `report`, or the `failure` to read it. */
export interface ValidationEvent {
  index: number;
  progress?: Progress;
  problems?: Problems;
  report?: Report;
  failure?: string;
}

/** In bytes of JSON. Khronos then takes long enough to be worth a thread, and may run that thread out of memory. */
const LARGE_JSON = 2 ** 21;

export async function validationJob(
  { paths, next = new Int32Array(1), options, config }: ValidationInput,
  emit: (event: ValidationEvent) => void,
): Promise<void> {
  for (let index = Atomics.add(next, 0, 1); index < paths.length; index = Atomics.add(next, 0, 1)) {
    const thread = new AbortController();
    try {
      emit({ index, progress: { fraction: 0, stage: 'Opening' } });
      const report = await validate(await openAsset(paths[index] ?? '', options), {
        config,
        onProgress: (progress) => emit({ index, progress }),
        onProblems: (problems) => emit({ index, problems }),
        checkStructure: (structure) =>
          structure.bytes.length < LARGE_JSON
            ? checkStructure(structure)
            : runJob('structure', structure, { signal: thread.signal }),
      });
      emit({ index, report: { ...report, uri: paths[index] ?? '' } });
    } catch (error) {
      emit({ index, failure: messageOf(error) });
    } finally {
      thread.abort();
    }
  }
}
