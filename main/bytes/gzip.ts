import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { checkLimit } from './limits';
import { memorySource, type ByteSource } from './source';

const PAGE = 1 << 20;
/** Output past this is only counted at first, so that data that expands without end is refused in little memory. */
const KEPT_UNCOUNTED = 32 << 20;

export function isGzip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x1f && bytes[1] === 0x8b && bytes[2] === 8;
}

/** Resolves to zlib's complaint, if the stream is damaged or cut short. */
async function inflate(source: ByteSource, take: (chunk: Uint8Array, at: number) => void): Promise<string | undefined> {
  async function* compressed(): AsyncGenerator<Uint8Array> {
    for (let at = 0; at < source.size; at += PAGE) yield source.read(at, PAGE);
  }
  async function drain(chunks: AsyncIterable<Uint8Array>): Promise<void> {
    let size = 0;
    for await (const chunk of chunks) {
      checkLimit('gzip', size + chunk.length);
      take(chunk, size);
      size += chunk.length;
    }
  }
  const gunzipper = createGunzip({ chunkSize: Math.min(PAGE, 1024 + source.size * 4) });
  try {
    // Errors reach the reader of the stream, so the callback has nothing to do.
    await drain(pipeline(compressed, gunzipper, () => undefined));
    return undefined;
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code?.startsWith('Z_')) return message;
    throw error;
  }
}

/** Decompresses as much as can be, and says why it stopped if that is not all. */
export async function salvageGzip(source: ByteSource): Promise<{ source: ByteSource; damage?: string }> {
  const kept: [Uint8Array, number][] = [];
  let size = 0;
  const damage = await inflate(source, (chunk, at) => {
    size = at + chunk.length;
    if (size <= KEPT_UNCOUNTED) kept.push([chunk, at]);
  });
  const bytes = new Uint8Array(size);
  if (size <= KEPT_UNCOUNTED) for (const [chunk, at] of kept) bytes.set(chunk, at);
  else await inflate(source, (chunk, at) => bytes.set(chunk, at));
  return { source: memorySource(bytes), damage };
}

export async function gunzip(source: ByteSource): Promise<ByteSource> {
  const result = await salvageGzip(source);
  if (result.damage) throw new Error(`The gzip data is damaged (${result.damage}).`);
  return result.source;
}
