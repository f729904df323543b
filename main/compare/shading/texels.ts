import type { Pixels } from '../../asset/image';
import type { Both } from '../../common/both';
import type { TextureUse } from './channels';

/** RGBA as it is stored, from 0 to 255. */
export interface Texels {
  width: number;
  height: number;
  data: Uint8Array | Float32Array;
}

/** The means of the blocks of an image, and how much each block varies in itself. */
export interface Blocks extends Texels {
  data: Float32Array;
  /** By block: the standard deviation of the brightness. */
  grain: Float32Array;
}

const CLAMP = 33071;
const MIRROR = 33648;

export const sameSize = ([a, b]: Both<Pick<Pixels, 'width' | 'height'>>): boolean =>
  a.width === b.width && a.height === b.height;

export const brightnessAt = (data: Uint8Array, at: number): number =>
  0.299 * (data[at] ?? 0) + 0.587 * (data[at + 1] ?? 0) + 0.114 * (data[at + 2] ?? 0);

/** For each of `size` pixels, the block that it is in. */
export function blockNumbers(size: number, blocks: number): Uint32Array {
  return new Uint32Array(size).map((_, i) => Math.floor(((i + 0.5) * blocks) / size));
}

/** `byAlpha` leaves out the colours under transparent pixels, which nobody sees and codecs throw away. */
export function blocksOf(pixels: Pixels, width: number, height: number, byAlpha: boolean): Blocks {
  const source = pixels.data;
  const columns = blockNumbers(pixels.width, width);
  const rows = blockNumbers(pixels.height, height);
  const data = new Float32Array(width * height * 4);
  const counts = new Float32Array(width * height);
  const weights = new Float32Array(width * height);
  const squares = new Float64Array(width * height);
  for (let y = 0, at = 0; y < pixels.height; y++) {
    const first = (rows[y] ?? 0) * width;
    for (let x = 0; x < pixels.width; x++, at += 4) {
      const block = first + (columns[x] ?? 0);
      const alpha = source[at + 3] ?? 0;
      const weight = byAlpha ? alpha / 255 : 1;
      for (let k = 0; k < 3; k++) data[block * 4 + k] = (data[block * 4 + k] ?? 0) + weight * (source[at + k] ?? 0);
      data[block * 4 + 3] = (data[block * 4 + 3] ?? 0) + alpha;
      counts[block] = (counts[block] ?? 0) + 1;
      weights[block] = (weights[block] ?? 0) + weight;
      squares[block] = (squares[block] ?? 0) + weight * brightnessAt(source, at) ** 2;
    }
  }
  const grain = counts.map((count, block) => {
    const weight = weights[block] || 1;
    for (let k = 0; k < 4; k++) data[block * 4 + k] = (data[block * 4 + k] ?? 0) / (k < 3 ? weight : count || 1);
    const mean =
      0.299 * (data[block * 4] ?? 0) + 0.587 * (data[block * 4 + 1] ?? 0) + 0.114 * (data[block * 4 + 2] ?? 0);
    return Math.sqrt(Math.max(0, (squares[block] ?? 0) / weight - mean * mean));
  });
  return { width, height, data, grain };
}

/** Brings a texture coordinate into the range from 0 to 1. */
export function wrapped(value: number, mode: number): number {
  if (!Number.isFinite(value)) return 0;
  if (mode === CLAMP) return Math.max(0, Math.min(1, value));
  if (mode !== MIRROR) return value - Math.floor(value);
  return 1 - Math.abs(value - 2 * Math.floor(value / 2) - 1);
}

/** Writes the texel that a wrapped UV falls in. */
export function nearestTexel({ width, height, data }: Texels, uv: Float64Array, into: Float64Array): void {
  const x = Math.min(width - 1, Math.floor((uv[0] ?? 0) * width));
  const y = Math.min(height - 1, Math.floor((uv[1] ?? 0) * height));
  for (let k = 0; k < 4; k++) into[k] = data[(y * width + x) * 4 + k] ?? 0;
}

/** Writes what a texture gives at a wrapped UV, seen close up. */
export function filteredTexel(texels: Texels, use: TextureUse, uv: Float64Array, into: Float64Array): void {
  if (use.nearest) return nearestTexel(texels, uv, into);
  const { width, height, data } = texels;
  const x = (uv[0] ?? 0) * width - 0.5;
  const y = (uv[1] ?? 0) * height - 0.5;
  into.fill(0);
  for (let corner = 0; corner < 4; corner++) {
    const column = Math.floor(x) + (corner & 1);
    const row = Math.floor(y) + (corner >> 1);
    const weight = (1 - Math.abs(column - x)) * (1 - Math.abs(row - y));
    const at = (Math.max(0, Math.min(height - 1, row)) * width + Math.max(0, Math.min(width - 1, column))) * 4;
    for (let k = 0; k < 4; k++) into[k] = (into[k] ?? 0) + weight * (data[at + k] ?? 0);
  }
}
