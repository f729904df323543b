import type { Pixels } from '../../asset/image';

const BLOCK = 8;

export interface PixelError {
  /** In 8-bit levels, over R, G, B and A. */
  max: number;
  mean: number;
  /** In dB. Alpha counts only if it differs, or an opaque image would seem better than it is. */
  psnr: number;
  worst: [x: number, y: number];
  differing: number;
  /** The most that the average of a channel over a block shifts. Codecs keep this small, and a brush does not. */
  blockShift: number;
}

/** Both must have the same size. */
export function measurePixels(a: Pixels, b: Pixels): PixelError {
  const { width, height } = a;
  const shifts = new Float64Array(Math.ceil(width / BLOCK) * 4);
  let [max, worst, sum, squares, differing, blockShift, alpha] = [0, 0, 0, 0, 0, 0, 0];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const pixel = y * width + x;
      const before = sum;
      for (let channel = 0; channel < 4; channel++) {
        const shift = (b.data[pixel * 4 + channel] ?? 0) - (a.data[pixel * 4 + channel] ?? 0);
        if (!shift) continue;
        const error = Math.abs(shift);
        if (error > max) [max, worst] = [error, pixel];
        if (channel === 3) alpha = 1;
        sum += error;
        squares += error * error;
        const block = Math.floor(x / BLOCK) * 4 + channel;
        shifts[block] = (shifts[block] ?? 0) + shift;
      }
      if (sum > before) differing++;
    }
    if (y % BLOCK < BLOCK - 1 && y < height - 1) continue;
    const area = Math.min(BLOCK, width) * Math.min(BLOCK, height);
    for (const shift of shifts) blockShift = Math.max(blockShift, Math.abs(shift) / area);
    shifts.fill(0);
  }
  const samples = width * height * (3 + alpha);
  const psnr = 10 * Math.log10((255 * 255 * samples) / squares);
  return { max, mean: sum / samples, psnr, worst: [worst % width, Math.floor(worst / width)], differing, blockShift };
}
