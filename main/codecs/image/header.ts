import type { ImageHeader } from '../../asset/image';

export const DAMAGED = 'its data is damaged or cut short.';

export function hasTag(bytes: Buffer, offset: number, tag: string): boolean {
  return bytes.toString('latin1', offset, offset + tag.length) === tag;
}

export function levelSize(size: number, level: number): number {
  return Math.max(1, Math.floor(size / 2 ** level));
}

/** How a GPU stores pixels: in squares of `side` pixels, each of `bytes`. */
export interface Block {
  side: number;
  bytes: number;
}

export function levelBytes(width: number, height: number, level: number, { side, bytes }: Block): number {
  return Math.ceil(levelSize(width, level) / side) * Math.ceil(levelSize(height, level) / side) * bytes;
}

/** Completes a header. An image that is not block-compressed is uploaded as 8-bit RGBA. */
export function imageHeader(
  facts: Omit<ImageHeader, 'mimeType' | 'levels' | 'gpuBytes'>,
  storedLevels = 1,
  block: Block = { side: 1, bytes: 4 },
): ImageHeader {
  const { format, width, height } = facts;
  const chain = Math.floor(Math.log2(Math.max(width, height, 1))) + 1;
  let gpuBytes = 0;
  for (let level = 0; level < chain; level++) gpuBytes += levelBytes(width, height, level, block);
  const mimeType = format === 'dds' ? 'image/vnd-ms.dds' : `image/${format}`;
  return { ...facts, mimeType, levels: Math.max(1, Math.min(storedLevels, chain)), gpuBytes };
}
