import type { Pixels } from '../../main/asset/image';

export interface PixelDifference extends Pixels {
  data: Uint8Array<ArrayBuffer>;
  /** The share of the pixels that differ. */
  share: number;
  /** The largest difference in any channel, from 0 to 255. */
  max: number;
}

type Picture = Pick<Pixels, 'width' | 'height'> & { data: ArrayLike<number> };

/**
 * A dim grey copy of A where two pictures agree, and from red through yellow to white as they differ more. The least
 * difference is already plain to see. B is stretched to A's size.
 */
export function differenceOf(a: Picture, b: Picture): PixelDifference {
  const { width, height } = a;
  const data = new Uint8Array(width * height * 4);
  let [differing, max] = [0, 0];
  for (let y = 0, at = 0; y < height; y++) {
    const row = Math.floor(((y + 0.5) * b.height) / height) * b.width;
    for (let x = 0; x < width; x++, at += 4) {
      const from = (row + Math.floor(((x + 0.5) * b.width) / width)) * 4;
      let error = 0;
      for (let channel = 0; channel < 4; channel++) {
        error = Math.max(error, Math.abs((a.data[at + channel] ?? 0) - (b.data[from + channel] ?? 0)));
      }
      data[at + 3] = 255;
      if (!error) {
        data[at] = data[at + 1] = data[at + 2] = (a.data[at + 1] ?? 0) / 6;
        continue;
      }
      differing++;
      max = Math.max(max, error);
      data[at] = Math.min(255, 120 + error * 12);
      data[at + 1] = Math.min(255, Math.max(0, error - 12) * 5);
      data[at + 2] = Math.min(255, Math.max(0, error - 64) * 2);
    }
  }
  return { width, height, data, share: differing / (width * height), max };
}

export function describeDifference({ share, max }: PixelDifference): string {
  return max
    ? `${Number((share * 100).toPrecision(2))}% of the pixels differ, by up to ${max} of 255`
    : 'No pixel differs';
}
