import type { EditedOptions } from '../asset/edit';
import type { Problems } from '../asset/problem';
import { OutOfMemoryError } from '../bytes/limits';
import type { Progress } from '../common/progress';
import { openEdited } from '../edit/open-edited';
import { checkStructure, isLarge, type CheckStructure } from '../validate/khronos/structure';
import type { Config } from '../validate/problem-list';
import type { Report } from '../validate/report';
import type { NestedResults } from '../validate/results';
import { validateFile } from '../validate/validate';
import { runJob, runJobs } from './pool';

export interface ValidationInput {
  path: string;
  options?: EditedOptions;
  config?: Config;
  /** Lets a thread use again what it has found in the same data before an edit. */
  dataKey?: string;
  /** Whether to send what has been found so far, and not only the report. */
  live?: boolean;
}

export interface ValidationEvent {
  progress?: Progress;
  problems?: Problems;
}

/** A content that fails in a thread is left to the run itself, which says why in its report. */
async function shareContents(inputs: readonly ValidationInput[]): Promise<(NestedResults | undefined)[]> {
  const found: (NestedResults | undefined)[] = [];
  for await (const finished of runJobs('content', inputs)) {
    if ('result' in finished) found[finished.index] = finished.result;
    else if (finished.error instanceof OutOfMemoryError) throw finished.error;
  }
  return found;
}

export async function validationJob(
  { path, options, config, dataKey, live }: ValidationInput,
  emit: (event: ValidationEvent) => void,
): Promise<Report> {
  const ended = new AbortController();
  const judge: CheckStructure = (structure) =>
    isLarge(structure) ? runJob('structure', structure, { signal: ended.signal }) : checkStructure(structure);
  try {
    const edited = options?.edits?.length ? (await openEdited(path, options)).origin : undefined;
    return await validateFile(edited?.path ?? path, {
      open: options,
      fileSystem: edited?.fileSystem,
      config,
      dataKey,
      checkStructure: judge,
      shareContents: (paths) => shareContents(paths.map((content) => ({ path: content, options, config }))),
      onProgress: (progress) => emit({ progress }),
      onProblems: live ? (problems) => emit({ problems }) : undefined,
    });
  } catch (error) {
    // Khronos may still be at work on a file that has turned out to be unreadable.
    ended.abort();
    throw error;
  }
}
