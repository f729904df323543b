import { createHash } from 'node:crypto';
import type { Numbers } from '../asset/table';

/** The place of the first value in a sorted list that is not below `value`. */
export function firstAtLeast(sorted: ArrayLike<number>, value: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle] ?? 0) < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function sumOf<T>(items: readonly T[], valueOf: (item: T) => number): number {
  return items.reduce((sum, item) => sum + valueOf(item), 0);
}

export function bytesOf(values: ArrayBufferView): Buffer {
  return Buffer.from(values.buffer, values.byteOffset, values.byteLength);
}

/** The same type and the same bits, so that a NaN equals itself. */
export function sameBits(a: Numbers, b: Numbers): boolean {
  return a.constructor === b.constructor && bytesOf(a).equals(bytesOf(b));
}

/** The first few, and how many more there are. */
export function someOf(items: readonly string[], most = 4): string {
  return items.slice(0, most).join(', ') + (items.length > most ? ` and ${items.length - most} more` : '');
}

export function digestOf(bytes: Uint8Array): string {
  return createHash('sha1').update(bytes).digest('hex');
}
