import { randomUUID } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { rename, rm, writeFile } from 'node:fs/promises';
import { join, parse } from 'node:path';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';

/** Writes a stream to a file, which is left as it was if the stream fails or is cancelled. */
export class StreamedFile {
  readonly finished: Promise<void>;
  private readonly output;
  private readonly abort = new AbortController();

  constructor(content: Readable, path: string) {
    const partial = join(parse(path).dir, `${randomUUID()}.partial`);
    this.output = createWriteStream(partial);
    const closed = new Promise<void>((resolve) => this.output.once('close', resolve));
    this.finished = pipeline(content, this.output, { signal: this.abort.signal })
      .then(() => rename(partial, path))
      .finally(() => closed.then(() => rm(partial, { force: true })));
  }

  get bytesWritten(): number {
    return this.output.bytesWritten;
  }

  cancel(): void {
    this.abort.abort();
  }
}

/** Adds files to a folder and replaces nothing: a name that is taken gets a number. */
export class FolderWriter {
  /** Thousands of a package's images can have one name. */
  private readonly copies = new Map<string, number>();

  constructor(private readonly folder: string) {}

  async add(fileName: string, content: Uint8Array): Promise<void> {
    const { name, ext } = parse(fileName);
    for (;;) {
      const copy = (this.copies.get(fileName) ?? 0) + 1;
      this.copies.set(fileName, copy);
      try {
        return await writeFile(join(this.folder, copy > 1 ? `${name}-${copy}${ext}` : fileName), content, {
          flag: 'wx',
        });
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
      }
    }
  }
}
