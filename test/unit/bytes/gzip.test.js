import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { gunzip, isGzip, salvageGzip } from '../../../main/bytes/gzip';
import { LimitError } from '../../../main/bytes/limits';
import { memorySource } from '../../../main/bytes/source';

const whole = async (source) => Buffer.from(await source.read(0, source.size));
const text = Buffer.from(Array.from({ length: 20_000 }, (_, i) => i * 7919).join());

describe('gzip', () => {
  it('is known by its first bytes', () => {
    expect([isGzip(gzipSync(text)), isGzip(text), isGzip(new Uint8Array())]).toEqual([true, false, false]);
  });

  it.each([
    ['nothing', Buffer.alloc(0)],
    ['text', text],
    ['more than is kept on the first pass', Buffer.alloc(40 << 20, 'abc')],
  ])('gives back %s', async (_, bytes) => {
    expect((await whole(await gunzip(memorySource(gzipSync(bytes, { level: 1 }))))).equals(bytes)).toBe(true);
  });

  it('ignores padding after the stream', async () => {
    const padded = Buffer.concat([gzipSync(text), Buffer.alloc(8)]);
    expect((await gunzip(memorySource(padded))).size).toBe(text.length);
  });

  it('salvages the start of a stream that is cut short', async () => {
    const cut = memorySource(gzipSync(text).subarray(0, 30_000));
    await expect(gunzip(cut)).rejects.toThrow(/gzip data is damaged/);
    const { source, damage } = await salvageGzip(cut);
    expect(damage).toMatch(/unexpected end/);
    expect(source.size).toBeGreaterThan(30_000);
    expect((await whole(source)).equals(text.subarray(0, source.size))).toBe(true);
  });

  it('refuses data that expands past the limit', async () => {
    const members = Array(100).fill(gzipSync(Buffer.alloc(16 << 20)));
    await expect(gunzip(memorySource(Buffer.concat(members)))).rejects.toThrow(LimitError);
  });
});
