import { quat } from 'gl-matrix';
import type { Both } from '../../asset/both';
import type { AnimationSampler } from '../../asset/gltf';
import type { Numbers } from '../../asset/table';
import { firstAtLeast } from '../lists';
import type { Side } from '../side';

/** One animated property over time. */
export interface Track {
  times: Numbers;
  values: Numbers;
  /** The numbers in one value. */
  size: number;
  interpolation: NonNullable<AnimationSampler['interpolation']>;
  rotation: boolean;
  /** The accessor of the values, and how many of its rows a key takes. */
  output?: { accessor: number; rowsPerKey: number };
}

export async function readTrack(side: Side, sampler: AnimationSampler | undefined, rotation: boolean): Promise<Track> {
  if (!sampler || sampler.input < 0) throw new Error('A channel has no curve that can be read.');
  const { input, output, interpolation = 'LINEAR' } = sampler;
  const [{ values: times }, { values, size: columns }] = await Promise.all([side.read(input), side.read(output)]);
  const size = values.length / times.length / (interpolation === 'CUBICSPLINE' ? 3 : 1);
  if (!Number.isInteger(size) || !size) throw new Error('A curve does not have a value for each key.');
  if (times.some((time, i) => !(time >= (times[i - 1] ?? -Infinity))))
    throw new Error('The times of a curve do not rise.');
  const rowsPerKey = values.length / columns / times.length;
  return {
    times,
    values,
    size,
    interpolation,
    rotation: rotation && size === 4,
    output: { accessor: output, rowsPerKey },
  };
}

export function constantTrack(value: readonly number[], rotation: boolean): Track {
  return {
    times: new Float32Array(1),
    values: Float64Array.from(value),
    size: value.length,
    interpolation: 'STEP',
    rotation,
  };
}

/** The last key at or before a time, or the first. */
export function keyAt({ times }: Track, time: number): number {
  let key = firstAtLeast(times, time) - 1;
  while (times[key + 1] === time) key++;
  return Math.max(0, key);
}

/** As the specification's appendix on interpolation has it. */
export function sample(track: Track, time: number): number[] {
  const { times, values, size, interpolation, rotation } = track;
  const key = keyAt(track, time);
  const cubic = interpolation === 'CUBICSPLINE';
  const valueOf = (row: number): number[] => Array.from(values.subarray(row * size, (row + 1) * size));
  const from = valueOf(cubic ? key * 3 + 1 : key);
  const [start = 0, end] = [times[key], times[key + 1]];
  if (end === undefined || time <= start || interpolation === 'STEP') return from;

  const t = (time - start) / (end - start);
  const to = valueOf(cubic ? key * 3 + 4 : key + 1);
  if (!cubic) {
    if (rotation) return quat.slerp([], quat.normalize([], from), quat.normalize([], to), t) as number[];
    return from.map((value, i) => value + t * ((to[i] ?? 0) - value));
  }
  const [out, into] = [valueOf(key * 3 + 2), valueOf(key * 3 + 3)];
  const ease = t * t * (3 - 2 * t);
  return from.map(
    (value, i) =>
      value +
      ease * ((to[i] ?? 0) - value) +
      (end - start) * t * (1 - t) * ((1 - t) * (out[i] ?? 0) - t * (into[i] ?? 0)),
  );
}

/**
 * The moments at which to sample two tracks: every key of either, and between each two. Keys that only noise parts
 * are one moment, with each track sampled at its own time, or a step would seem to be off by its whole height.
 */
export function* momentsOf([a, b]: Both<Track>, seconds: number): Generator<Both<number>> {
  const between = a.interpolation === 'CUBICSPLINE' || b.interpolation === 'CUBICSPLINE' ? [0.2, 0.5, 0.8] : [0.5];
  let last: Both<number> | undefined;
  for (let i = 0, j = 0; i < a.times.length || j < b.times.length;) {
    const [timeA = Infinity, timeB = Infinity] = [a.times[i], b.times[j]];
    const time = Math.min(timeA, timeB);
    const together = timeA === timeB || Math.abs(timeA - timeB) <= seconds + time * 2 ** -22;
    const moment: Both<number> = together ? [timeA, timeB] : [time, time];
    if ((together || timeA < timeB) && i < a.times.length) i++;
    if ((together || timeB < timeA) && j < b.times.length) j++;
    const from = last;
    if (from)
      yield* between.map((t): Both<number> => [
        from[0] + t * (moment[0] - from[0]),
        from[1] + t * (moment[1] - from[1]),
      ]);
    yield (last = moment);
  }
}
