/**
 * Outlines the large primitives that both sides store alike, which is most of a large file with a small edit. Their data
 * passes through a few buffers, since making new room for it takes several times as long as reading it.
 */
import { setImmediate as afterWaitingWork } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { awaitBoth, both, type Both } from '../common/both';
import { memoize } from '../common/lazy';
import { orNothing } from '../common/or-nothing';
import { ELEMENT_SIZES } from '../gltf/terms';
import type { Primitive } from '../gltf/types';
import { outlineOf, type Outline } from './geometry/outline';
import { readGeometry, type Attribute } from './geometry/primitive';
import { mostOf, sameBits, sumOf } from './lists';
import { placeKey, type Side } from './side';

/** In bytes. A smaller primitive is as quickly read in the usual way, and a larger one would need too much room. */
const SMALLEST = 2 ** 20;
const LARGEST = 16 * 2 ** 20;

/** Two primitives in the same place of their files, which are put together alike from accessors of the same sizes. */
interface Candidate {
  place: string;
  /** A's. */
  source: Primitive;
  accessors: Both<number[]>;
  sizes: number[];
}

/** For each accessor of a Candidate its values, or nothing if they cannot be read. */
type Stored = (Attribute | undefined)[];

function accessorsOf({ attributes, targets = [], indices }: Primitive): number[] {
  return [attributes, ...targets].flatMap((set) => Object.values(set)).concat(indices ?? []);
}

function makeUpOf({ attributes, targets = [], indices, mode }: Primitive): unknown[] {
  return [mode, indices === undefined, ...[attributes, ...targets].map((set) => Object.keys(set))];
}

/** The bytes that each takes at most, since no value in glTF has more than four. */
function sizesOf({ gltf }: Side, accessors: number[]): number[] {
  return accessors.map((index) => {
    const { count = 0, type = 'SCALAR' } = gltf.accessors?.[index] ?? {};
    return count * ELEMENT_SIZES[type] * 4;
  });
}

const total = (sizes: number[]): number => sumOf(sizes, (size) => size);

function* candidatesOf(sides: Both<Side>): Generator<Candidate> {
  // An accessor that many primitives share must be kept, as the usual way does, and not be read for each.
  const taken = new Set<number>();
  for (const [mesh, { primitives }] of (sides[0].gltf.meshes ?? []).entries()) {
    for (const [index, source] of primitives.entries()) {
      const counterpart = sides[1].gltf.meshes?.[mesh]?.primitives[index];
      const own = accessorsOf(source);
      const sizes = sizesOf(sides[0], own);
      if (!counterpart || total(sizes) < SMALLEST || total(sizes) > LARGEST) continue;
      const others = accessorsOf(counterpart);
      const isAlike = isDeepStrictEqual([makeUpOf(source), sizes], [makeUpOf(counterpart), sizesOf(sides[1], others)]);
      if (!isAlike || own.some((accessor) => taken.has(accessor))) continue;
      for (const accessor of own) taken.add(accessor);
      yield { place: placeKey(mesh, index), source, accessors: [own, others], sizes };
    }
  }
}

/** No read is left running when one fails, or it would write over what is read into the same room next. */
function readInto(rooms: Both<Uint8Array>, sides: Both<Side>, { accessors, sizes }: Candidate): Promise<Both<Stored>> {
  return awaitBoth((side) => {
    let end = 0;
    const reads = accessors[side].map((accessor, index) => {
      const scratch = rooms[side].subarray(end, (end += sizes[index] ?? 0));
      return orNothing(sides[side].readAccessor(accessor, scratch));
    });
    return Promise.all(reads);
  });
}

function sameValues(a: Attribute | undefined, b: Attribute | undefined): boolean {
  return a !== undefined && a.size === b?.size && sameBits(a.values, b.values);
}

async function sharedOutline({ source, accessors }: Candidate, [a, b]: Both<Stored>): Promise<Outline | undefined> {
  if (!a.every((own, index) => sameValues(own, b[index]))) return undefined;
  const read = (accessor: number): Promise<Attribute> =>
    Promise.resolve(a[accessors[0].indexOf(accessor)] as Attribute);
  const geometry = await orNothing(readGeometry(source, read));
  return geometry?.corners.length ? outlineOf(geometry) : undefined;
}

/** By `placeKey`. What is left out may be the same too, and is for the caller to read. */
export async function outlineUntouched(
  sides: Both<Side>,
  onProgress: (fraction: number) => void,
): Promise<Map<string, Outline>> {
  const candidates = [...candidatesOf(sides)];
  const largest = mostOf(candidates, ({ sizes }) => total(sizes));
  // Two sets of buffers take turns, so that the next primitive is read while this one is worked on.
  const rooms = memoize<number, Both<Uint8Array>>(() => both(() => new Uint8Array(largest)));
  const read = (index: number): Promise<Both<Stored>> | undefined =>
    candidates[index] && readInto(rooms(index % 2), sides, candidates[index]);

  const outlines = new Map<string, Outline>();
  let next = read(0);
  for (const [index, candidate] of candidates.entries()) {
    onProgress(index / candidates.length);
    const stored = await next;
    next = read(index + 1);
    await afterWaitingWork();
    const outline = stored && (await sharedOutline(candidate, stored));
    if (outline) outlines.set(candidate.place, outline);
  }
  return outlines;
}
