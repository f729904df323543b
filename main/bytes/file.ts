import { closeSync, constants, fstatSync, openSync, read, type Stats } from 'node:fs';
import { stat } from 'node:fs/promises';
import { promisify } from 'node:util';
import { LRUCache } from 'lru-cache';
import { checkLimit } from './limits';
import type { ByteSource } from './source';

const PAGE = 128 * 1024;
const readAt = promisify(read);

export class FileChangedError extends Error {}

/**
 * A regular file. No descriptor stays open between reads, so an exporter can always overwrite it, and every read
 * checks that the file is still the one that was opened, so old and new bytes are never mixed.
 */
export class FileSource implements ByteSource {
  readonly size: number;
  private readonly pages = new LRUCache<number, Uint8Array>({
    max: 128,
    ignoreFetchAbort: true,
    fetchMethod: (page) => this.fromDisk(page * PAGE, Math.min(PAGE, this.size - page * PAGE)),
  });

  private constructor(
    readonly path: string,
    private readonly stats: Stats,
  ) {
    this.size = stats.size;
  }

  static async open(path: string): Promise<FileSource> {
    const stats = await stat(path);
    if (!stats.isFile()) throw new Error(`${path} is ${stats.isDirectory() ? 'a folder' : 'not a regular file'}.`);
    return new FileSource(path, stats);
  }

  async read(offset: number, length: number, scratch?: Uint8Array): Promise<Uint8Array> {
    const count = Math.min(length, this.size - offset);
    if (count <= 0) return new Uint8Array(0);
    const within = offset % PAGE;
    if (within + count > PAGE) return this.fromDisk(offset, count, scratch);
    const page = (offset - within) / PAGE;
    return (this.pages.get(page) ?? (await this.pages.forceFetch(page))).subarray(within, within + count);
  }

  private async fromDisk(offset: number, length: number, scratch?: Uint8Array): Promise<Uint8Array> {
    checkLimit('array', length);
    const bytes = scratch && scratch.length >= length ? scratch.subarray(0, length) : new Uint8Array(length);
    // Without O_NONBLOCK, a file since replaced by a pipe would block the open for ever.
    // It is synchronous so that the read starts now, and runs while the caller works on the page before.
    const file = openSync(this.path, constants.O_RDONLY | constants.O_NONBLOCK);
    try {
      const { bytesRead } = await readAt(file, bytes, 0, length, offset);
      const now = fstatSync(file);
      if (
        bytesRead < length ||
        now.size !== this.size ||
        now.mtimeMs !== this.stats.mtimeMs ||
        now.ino !== this.stats.ino
      ) {
        throw new FileChangedError(`${this.path} changed on disk while it was open.`);
      }
      return bytes;
    } finally {
      closeSync(file);
    }
  }
}
