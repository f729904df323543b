import { createReadStream, createWriteStream, rmSync } from 'node:fs';
import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { isDeepStrictEqual } from 'node:util';
import { app } from 'electron';
import { log } from '../log';
import { stampsOf, type Stamps } from './stamps';

/** The most that a file and its resources may come to. The manual and the reload banner state it. */
const MOST_BYTES = 256_000_000;

/** Only one instance runs on a user's data, so whatever is here at its start was left by a crash. */
const copiesFolder = (): string => join(app.getPath('userData'), 'export-copies');

export function removeAllCopies(): void {
  try {
    rmSync(copiesFolder(), { recursive: true, force: true });
  } catch (error) {
    log(error);
  }
}

/** One export of a file with its resources, kept for as long as a tab has a use for it. */
export class ExportCopy {
  private users = 1;

  private constructor(
    private readonly folder: string,
    readonly exportedAt: Date,
  ) {}

  /** Resolves to nothing if the files are too big, include a folder, or do not stay as stamped while they are copied. */
  static async take(stamps: Stamps): Promise<ExportCopy | undefined> {
    const files = [...stamps].flatMap(([path, stamp]) => (stamp ? { path, ...stamp } : []));
    if (
      files.length === 0 ||
      files.some(({ isFile }) => !isFile) ||
      files.reduce((sum, { size }) => sum + size, 0) > MOST_BYTES
    )
      return undefined;
    const exportedAt = new Date(files.reduce((latest, { mtimeMs }) => Math.max(latest, mtimeMs), 0));
    let copy: ExportCopy | undefined;
    try {
      await mkdir(copiesFolder(), { recursive: true });
      copy = new ExportCopy(await mkdtemp(join(copiesFolder(), 'export-')), exportedAt);
      for (const { path, size } of files) await copy.add(path, size);
      if (isDeepStrictEqual(await stampsOf(stamps.keys()), stamps)) return copy;
    } catch (error) {
      log(error);
    }
    copy?.release();
    return undefined;
  }

  /** The whole path is mirrored, so a URI with `../` finds its resource in the copy too. */
  pathOf(original: string): string {
    return join(this.folder, original.replace(/^([a-z]):/i, '$1'));
  }

  retain(): this {
    this.users++;
    return this;
  }

  release(): void {
    if (--this.users === 0) rm(this.folder, { recursive: true, force: true, maxRetries: 3 }).catch(log);
  }

  private async add(path: string, size: number): Promise<void> {
    const target = this.pathOf(path);
    await mkdir(dirname(target), { recursive: true });
    // Streamed, because copyFile on Windows locks its source against the exporter.
    await pipeline(createReadStream(path, { end: size, highWaterMark: 2 ** 22 }), createWriteStream(target));
  }
}
