import type { Direction } from '../../main/host/api/hex';

export interface Stretch {
  start: number;
  end: number;
  /** It lies past the end of the Part at which the search turned round. */
  wrapped: boolean;
}

/** Covers each of `size` offsets once: forwards from `from`, or backwards from just before it, and then the rest. */
export function* stretches(size: number, from: number, direction: Direction, length = 8 << 20): Generator<Stretch> {
  const [after, before] = [[from, size] as const, [0, from] as const];
  for (const [lap, [low, high]] of (direction > 0 ? [after, before] : [before, after]).entries()) {
    for (let done = 0; done < high - low; done += length) {
      const count = Math.min(length, high - low - done);
      const start = direction > 0 ? low + done : high - done - count;
      yield { start, end: start + count, wrapped: lap > 0 };
    }
  }
}
