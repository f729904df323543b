/** How the content of two images differs: their pixels at their own depth, their mip levels, and how they are to be read. */
import type { DeepPixels, ImageHeader, Pixels } from '../../asset/image';
import { decodeDeepImage, decodeImage, isDeep } from '../../codecs/image';
import { awaitBoth, both, SIDES, type Both } from '../../common/both';
import { formatBytes, formatCount, formatNumber, plural } from '../../common/text';
import type { Context } from '../context';
import { replaced, type Difference } from '../report';
import { allowanceFor, withoutCodecNoise } from '../shading/codec-noise';
import type { ImageStore } from '../shading/image-store';
import { sameSize } from '../shading/texels';
import { measurePixels } from './pixels';

const DEEP_PEAK = 65535;

export interface PictureOutcome {
  /** In the pixels of the top level, if they are not the same within the tolerance. */
  pixels?: Difference;
  /** The rest, each with its aspect. */
  differences: Difference[];
  /** How it was encoded anew, if that is no change. */
  note?: string;
}

function pixelDifference(property: string, [a, b]: Both<DeepPixels>, peak: number): Difference | undefined {
  const { max, mean, psnr, worst, differing } = measurePixels(a, b, peak);
  if (!max) return undefined;
  const error = `PSNR ${formatNumber(psnr, 3)} dB, largest error ${formatCount(max)} of ${formatCount(peak)} at (${worst.join(', ')})`;
  const message = `${plural(differing, 'pixel differs', 'pixels differ')} in ${a.width} × ${a.height}: ${error}`;
  return { property, message, max: (max * 255) / peak, mean: (mean * 255) / peak, psnr, unit: 'levels' };
}

async function mipDifferences(
  { tolerance }: Context,
  bytes: Both<Uint8Array>,
  headers: Both<ImageHeader>,
): Promise<Difference[]> {
  const [a, b] = headers;
  const count = a.levels !== b.levels && sameSize(headers) && (!tolerance.lossy || a.format === b.format);
  const differences: Difference[] = count
    ? [{ ...replaced('mip levels', a.levels, b.levels), aspect: 'structure' }]
    : [];
  for (let level = 1; sameSize(headers) && level < Math.min(a.levels, b.levels); level++) {
    const pixels = await awaitBoth((side) => decodeImage(bytes[side], level));
    const difference = pixelDifference(`mip level ${level}`, pixels, 255);
    if (difference && !(tolerance.lossy && withoutCodecNoise(pixels, allowanceFor(headers)).alike))
      return [...differences, difference];
  }
  return differences;
}

/** `colorSpace` is the one in which a material reads the images, which is all that an image of another format can mean. */
async function readingDifferences(
  bytes: Both<Uint8Array>,
  headers: Both<ImageHeader>,
  colorSpace: string | undefined,
): Promise<Difference[]> {
  if (headers.every(({ format }) => format !== 'ktx2')) return [];
  const { ktx2Reading } = await import('../../codecs/image/ktx2-decode');
  const [a, b] = both((side) => (headers[side].format === 'ktx2' ? ktx2Reading(bytes[side]) : undefined));
  const plain = { 'transfer function': colorSpace === 'srgb' ? 'sRGB' : colorSpace && 'linear' };
  const was: Partial<Record<string, string>> = a ?? plain;
  const is: Partial<Record<string, string>> = b ?? plain;
  return Object.keys(a && b ? a : plain).flatMap((key) =>
    was[key] && is[key] && was[key] !== is[key] ? [replaced(key, was[key], is[key])] : [],
  );
}

async function topLevelDifference(
  bytes: Both<Uint8Array>,
  headers: Both<ImageHeader>,
  pixels: Both<Pixels>,
): Promise<Difference | undefined> {
  if (!headers.some(isDeep)) return pixelDifference('pixels', pixels, 255);
  return pixelDifference('pixels', await awaitBoth((side) => decodeDeepImage(bytes[side])), DEEP_PEAK);
}

/** Nothing where either cannot be decoded, which the store then knows. Rejects if some of an image cannot be. */
export async function comparePictures(
  context: Context,
  store: ImageStore,
  pair: Both<number>,
  colorSpace: string | undefined,
): Promise<PictureOutcome | undefined> {
  const pixels = await store.pixelPair(pair);
  if (!pixels) return undefined;
  const bytes = await awaitBoth((side) => context.sides[side].scene.image(pair[side]).read());
  const headers = both((side) => store.headers[side].get(pair[side]) as ImageHeader);
  const differences = [
    ...(await readingDifferences(bytes, headers, colorSpace)),
    ...(await mipDifferences(context, bytes, headers)),
  ];
  const encodings = SIDES.map(
    (side) => `${headers[side].format.toUpperCase()} of ${formatBytes(bytes[side].length)}`,
  ).join(' → ');

  if (!sameSize(pixels)) {
    const [a, b] = both((side) => `${pixels[side].width} × ${pixels[side].height}`);
    differences.push({ ...replaced('size', a, b), aspect: 'structure' });
    const other = { property: 'pixels', message: 'they show another picture, at the size that both have' };
    return { differences, pixels: (await store.looksAlike(pair)) ? undefined : other };
  }
  const found = context.tolerance.lossy
    ? pixelDifference('pixels', pixels, 255)
    : await topLevelDifference(bytes, headers, pixels);
  if (!found) return { differences, note: `the same pixels, ${encodings}` };
  if (!context.tolerance.lossy || !(await store.looksAlike(pair))) return { differences, pixels: found };
  return { differences, note: `${encodings}, PSNR ${formatNumber(found.psnr ?? 0, 3)} dB` };
}
