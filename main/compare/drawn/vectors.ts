import type { Numbers } from '../../asset/table';
import type { Matrix } from '../../math/matrix';

/** A value that is no number equals another such, and is endlessly far from any number. */
export function distanceBetween(a: Float64Array, b: Float64Array, size: number): number {
  let sum = 0;
  for (let k = 0; k < size; k++) if (!Object.is(a[k], b[k])) sum += ((a[k] ?? 0) - (b[k] ?? 0)) ** 2;
  return Number.isNaN(sum) ? Infinity : Math.sqrt(sum);
}

/** The angle between two directions of any length, with the second multiplied by `sign`. Endless if only one is finite. */
export function degreesBetween(a: Float64Array, b: Float64Array, sign = 1): number {
  if (sign > 0 && distanceBetween(a, b, 3) === 0) return 0;
  const lengthA = Math.sqrt((a[0] ?? 0) ** 2 + (a[1] ?? 0) ** 2 + (a[2] ?? 0) ** 2);
  const lengthB = Math.sqrt((b[0] ?? 0) ** 2 + (b[1] ?? 0) ** 2 + (b[2] ?? 0) ** 2) * sign;
  if (Number.isFinite(lengthA) !== Number.isFinite(lengthB)) return Infinity;
  // From the chord, since an arc cosine loses the small angles that matter here.
  let chord = 0;
  for (let k = 0; k < 3; k++) chord += ((a[k] ?? 0) / lengthA - (b[k] ?? 0) / lengthB) ** 2;
  return Number.isNaN(chord) ? 180 : (Math.asin(Math.min(1, Math.sqrt(chord) / 2)) * 360) / Math.PI;
}

/** Makes rows of `size` values from rows of `from`. */
export function mapRows(
  values: Numbers,
  from: number,
  size: number,
  write: (row: Numbers, into: Float64Array) => void,
): Float64Array {
  const result = new Float64Array((values.length / from) * size);
  for (let row = 0; row * from < values.length; row++)
    write(values.subarray(row * from, (row + 1) * from), result.subarray(row * size, (row + 1) * size));
  return result;
}

/** Vectors of three values, turned and scaled by a matrix, but not shifted. */
export function directionsOf(values: Numbers, matrix: Matrix): Float64Array {
  const [xx = 0, xy = 0, xz = 0, , yx = 0, yy = 0, yz = 0, , zx = 0, zy = 0, zz = 0] = matrix;
  const result = new Float64Array(values.length);
  for (let i = 0; i < result.length; i += 3) {
    const x = values[i] ?? 0;
    const y = values[i + 1] ?? 0;
    const z = values[i + 2] ?? 0;
    result[i] = xx * x + yx * y + zx * z;
    result[i + 1] = xy * x + yy * y + zy * z;
    result[i + 2] = xz * x + yz * y + zz * z;
  }
  return result;
}

const spans = new WeakMap<Numbers, number>();

/** The range of the finite values and of 0, or 1 if that is less. */
export function spanOf(values: Numbers): number {
  let span = spans.get(values);
  if (span !== undefined) return span;
  let least = 0;
  let most = 0;
  for (let i = 0; i < values.length; i++) {
    const value = values[i] ?? 0;
    if (value < least && value > -Infinity) least = value;
    if (value > most && value < Infinity) most = value;
  }
  spans.set(values, (span = Math.max(1, most - least)));
  return span;
}
