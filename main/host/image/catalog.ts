import sanitize from 'sanitize-filename';
import type { Asset } from '../../asset/asset';
import type { Image, ImageHeader } from '../../asset/image';
import { probeImage } from '../../codecs/image';

const HEADER_BYTES = 1 << 16;
/** In characters, which leaves room in 255 bytes for a number and an extension. */
const LONGEST_NAME = 60;

/** Reads only the start of the image, unless its header is longer than that. */
export async function headerOf(asset: Asset, image: Image): Promise<ImageHeader | undefined> {
  const range = image.info.bytes;
  if (range && range.length > HEADER_BYTES) {
    const header = probeImage(await (await asset.part(range.part)).source.read(range.start, HEADER_BYTES));
    // What a PNG says of transparency can follow a long profile.
    if (header && !header.colorProfile) return header;
  }
  return probeImage(await image.read());
}

export function imageFileName(name: string, bytes: Uint8Array): string {
  const format = probeImage(bytes)?.format ?? 'bin';
  const plain = name.replace(/(\.(png|jpe?g|webp|avif|ktx2|dds|bin|gz))+$/i, '').replace(/\p{Cf}/gu, '');
  const stem = sanitize([...plain].slice(-LONGEST_NAME).join(''), { replacement: '_' }).replace(/^[._ -]+/, '');
  return sanitize(`${stem || 'image'}.${format === 'jpeg' ? 'jpg' : format}`) || `image.${format}`;
}
