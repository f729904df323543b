/** Tells what a codec or a resizer does to an image from what a brush does. */
import type { ImageHeader, Pixels } from '../../asset/image';
import { both, type Both } from '../../common/both';
import { LOSSY } from '../tolerance';
import { blockNumbers, blocksOf, brightnessAt, sameSize, type Blocks } from './texels';

/** The side of a block in pixels of the smaller image, and the least number of blocks along an image. */
const BLOCK = 8;
const LEAST_BLOCKS = 16;
/** The side of a region, in blocks. A codec's errors cancel out over one, and a tint does not. */
const REGION = 8;
/** How far a codec may shift a block's single pixels, as a root mean square, and by what share of its grain besides. */
const CODEC_GRAIN = 12;
const GRAIN_SHARE = 0.6;
/** A codec may shift a block's mean by this share of the contrast around it, besides its `shift`. */
const CONTRAST_SHARE = 0.2;

/** What a lossy codec may do, in levels. */
interface Allowance {
  /** To a region all the same, by its rounding of colours. */
  tint: number;
  /** To a block's mean. */
  shift: number;
}

const USUAL_CODEC: Allowance = { tint: 3, shift: 8 };
/** It keeps 5 bits of each colour, and picks from a short list of colours for the whole image. */
const ETC1S: Allowance = { tint: 4.5, shift: 10 };

/** Nothing where only an edit can have changed a pixel. */
export function allowanceFor(headers: Both<ImageHeader | undefined>): Allowance | undefined {
  const [a, b] = headers;
  if (a?.format === 'png' && b?.format === 'png' && sameSize([a, b])) return undefined;
  return headers.some((header) => header?.encoding.startsWith('ETC1S')) ? ETC1S : USUAL_CODEC;
}

/** What is seen of an image in one use. */
export interface Sight {
  /** What is transparent is not. */
  byAlpha?: boolean;
  /** Only this one of R, G and B is. Encoders drop or overwrite the others. */
  component?: number;
}

/** Two images at a resolution that both have, with all that is only noise taken out of the second. */
export interface CoarsePair {
  blocks: Both<Blocks>;
  /** Nothing is left. */
  alike: boolean;
}

function blocksAlong(a: number, b: number): number {
  const size = Math.min(a, b);
  // Resizers sharpen edges, which shows in single pixels.
  const block = Math.max(a === b ? 1 : 2, Math.min(BLOCK, Math.floor(size / LEAST_BLOCKS)));
  return Math.max(1, Math.floor(size / block));
}

/** The largest step in any channel from a block to those around it, or within it. */
function contrastAt({ width, height, data, grain }: Blocks, x: number, y: number): number {
  const at = (y * width + x) * 4;
  let contrast = 2 * (grain[y * width + x] ?? 0);
  for (let row = Math.max(0, y - 1); row <= Math.min(height - 1, y + 1); row++) {
    for (let column = Math.max(0, x - 1); column <= Math.min(width - 1, x + 1); column++) {
      for (let k = 0; k < 4; k++)
        contrast = Math.max(contrast, Math.abs((data[(row * width + column) * 4 + k] ?? 0) - (data[at + k] ?? 0)));
    }
  }
  return contrast;
}

/** The mean shift of each channel over each region. */
function regionShifts(
  [a, b]: Both<Blocks>,
  opacity: (block: number) => number,
): (x: number, y: number) => Float64Array {
  const across = Math.max(1, Math.floor(a.width / REGION));
  const down = Math.max(1, Math.floor(a.height / REGION));
  const columns = blockNumbers(a.width, across);
  const rows = blockNumbers(a.height, down);
  const shifts = Array.from({ length: across * down }, () => new Float64Array(4));
  const regionAt = (x: number, y: number): Float64Array =>
    shifts[(rows[y] ?? 0) * across + (columns[x] ?? 0)] as Float64Array;
  const share = (across * down) / (a.width * a.height);
  for (let block = 0; block < a.width * a.height; block++) {
    const region = regionAt(block % a.width, Math.floor(block / a.width));
    for (let k = 0; k < 4; k++) {
      const shift = (b.data[block * 4 + k] ?? 0) - (a.data[block * 4 + k] ?? 0);
      region[k] = (region[k] ?? 0) + shift * share * (k < 3 ? opacity(block) : 1);
    }
  }
  return regionAt;
}

/** By block: the root mean square of the difference in brightness or in one component, for images of one size. */
function grainErrors([a, b]: Both<Pixels>, { width, height }: Blocks, { byAlpha, component }: Sight): Float32Array {
  const errors = new Float32Array(width * height);
  if (!sameSize([a, b])) return errors;
  const columns = blockNumbers(a.width, width);
  const rows = blockNumbers(a.height, height);
  for (let y = 0, at = 0; y < a.height; y++) {
    for (let x = 0; x < a.width; x++, at += 4) {
      const block = (rows[y] ?? 0) * width + (columns[x] ?? 0);
      const step =
        component === undefined
          ? brightnessAt(a.data, at) - brightnessAt(b.data, at)
          : (a.data[at + component] ?? 0) - (b.data[at + component] ?? 0);
      const error = step * (byAlpha ? (a.data[at + 3] ?? 0) / 255 : 1);
      errors[block] = (errors[block] ?? 0) + error * error;
    }
  }
  return errors.map((sum) => Math.sqrt((sum * width * height) / (a.width * a.height)));
}

export function withoutCodecNoise(pixels: Both<Pixels>, codec: Allowance | undefined, sight: Sight = {}): CoarsePair {
  const { byAlpha = false, component } = sight;
  const width = blocksAlong(pixels[0].width, pixels[1].width);
  const height = blocksAlong(pixels[0].height, pixels[1].height);
  const blocks = both((side) => blocksOf(pixels[side], width, height, byAlpha));
  const [a, b] = blocks;
  const opacity = (block: number): number =>
    byAlpha ? Math.min(a.data[block * 4 + 3] ?? 0, b.data[block * 4 + 3] ?? 0) / 255 : 1;
  const regionAt = regionShifts(blocks, opacity);
  const overall = grainErrors(pixels, a, { byAlpha });
  // Codecs keep the brightness and give up the detail of single components, so one of those must be off in both.
  const own = component === undefined ? overall : grainErrors(pixels, a, sight);
  const grainError = overall.map((error, block) => Math.min(error, own[block] ?? 0));
  const { tint = 0, shift: most = 0 } = codec ?? {};
  let alike = true;
  for (let block = 0; block < width * height; block++) {
    const x = block % width;
    const y = Math.floor(block / width);
    const lostGrain = (grainError[block] ?? 0) > CODEC_GRAIN + GRAIN_SHARE * (a.grain[block] ?? 0);
    for (let k = 0; k < 4; k++) {
      const was = a.data[block * 4 + k] ?? 0;
      const shift = Math.abs((b.data[block * 4 + k] ?? 0) - was) * (k < 3 ? opacity(block) : 1);
      const isTinted = shift > tint && Math.abs(regionAt(x, y)[k] ?? 0) > tint;
      const standsOut = shift > most && shift > most + CONTRAST_SHARE * contrastAt(a, x, y);
      const isPainted = codec ? standsOut || isTinted : shift > LOSSY.levels;
      // A pattern that changed about the same mean is passed on as a shift of that size.
      const fake = lostGrain && k < 3 ? (grainError[block] ?? 0) * (was < 128 ? 1 : -1) : 0;
      if (!isPainted) b.data[block * 4 + k] = was + fake;
      if ((isPainted || fake) && k === (component ?? k)) alike = false;
    }
  }
  return { blocks, alike };
}
