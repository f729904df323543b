import { stat } from 'node:fs/promises';

/** What can be seen of a file without opening it. Any write or replacement changes one of these. */
export interface Stamp {
  size: number;
  mtimeMs: number;
  ctimeMs: number;
  ino: number;
  isFile: boolean;
}

/** By path. A file that is not there has no stamp. */
export type Stamps = Map<string, Stamp | undefined>;

async function stampOf(path: string): Promise<Stamp | undefined> {
  const stats = await stat(path).catch(() => undefined);
  return (
    stats && {
      size: stats.size,
      mtimeMs: stats.mtimeMs,
      ctimeMs: stats.ctimeMs,
      ino: stats.ino,
      isFile: stats.isFile(),
    }
  );
}

export async function stampsOf(paths: Iterable<string>): Promise<Stamps> {
  return new Map(await Promise.all([...paths].map(async (path) => [path, await stampOf(path)] as const)));
}
