import { gunzipSync, gzipSync } from 'node:zlib';
import { isGzip } from '../../main/bytes/gzip';

/** A seeded source of choices (xorshift32), so that a failure can be replayed from its seed alone. */
export function chooser(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1) || 1;
  const below = (limit) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) % Math.max(1, limit);
  };
  return { below, pick: (items) => items[below(items.length)] };
}

const LENGTHS = [0, 1, 3, 8, 255, 0xffff, 0x7fffffff, 0x80000000, 0xfffffff8, 0xffffffff, 0x7fc00000];
const SCRAPS = [
  'NaN',
  ',',
  '0,5',
  '"',
  "'",
  '\\',
  '//',
  '/*',
  '{',
  '[',
  ']',
  '}',
  '\0',
  '\ufeff',
  '“',
  '-',
  '1e999',
  '\n',
];

/** Overwrites, inserts, removes or repeats bytes, more often near the start, where the headers are. */
export function mutateBytes(original, { below, pick }) {
  const bytes = Buffer.from(original);
  const at = below(pick([32, bytes.length, bytes.length])) % Math.max(1, bytes.length);
  const splice = (removed, added) => Buffer.concat([bytes.subarray(0, at), added, bytes.subarray(at + removed)]);
  const word = at - (at % 4);
  const setWord = (change) => {
    if (word + 4 <= bytes.length) bytes.writeUInt32LE(change(bytes.readUInt32LE(word)) >>> 0, word);
    return bytes;
  };
  const scrap = Buffer.from(pick(SCRAPS));
  return pick([
    () => splice(1, Buffer.of(below(256))),
    () => setWord(() => pick(LENGTHS)),
    () => setWord((value) => value + below(19) - 9),
    () => splice(scrap.length, scrap),
    () => splice(0, scrap),
    () => splice(1 + below(16), Buffer.alloc(0)),
    () => splice(0, bytes.subarray(at, at + below(64))),
    () => bytes.subarray(0, at),
  ])();
}

const NUMBERS = [-1, 0, 1, 2, 3, 4, 5, 7, 0.5, 255, 5121, 5125, 5126, 65_536, 2 ** 31, 2 ** 32 + 4, 2 ** 53, 1e300];
const OTHERS = [
  null,
  true,
  '',
  'MAT3',
  'SCALAR',
  '__proto__',
  '.',
  '..',
  [],
  {},
  [[]],
  [null],
  [0, 0],
  { length: 1e9 },
];

/** Changes, removes, repeats or transplants one value, which leaves the JSON valid and so reaches deeper. */
export function mutateValue(original, { below, pick }) {
  const root = structuredClone(original);
  const slots = [];
  for (const owners = [root]; owners.length > 0;) {
    const owner = owners.pop();
    for (const [key, value] of Object.entries(owner)) {
      slots.push({ owner, key, value });
      if (typeof value === 'object' && value) owners.push(value);
    }
  }
  if (slots.length === 0) return root;
  const { owner, key, value } = pick(slots);
  if (typeof value === 'number' && below(4) > 0)
    owner[key] = pick([pick(NUMBERS), pick(NUMBERS), value + below(3) - 1]);
  else if (below(4) === 0) delete owner[key];
  else if (Array.isArray(value) && below(2) === 0) value.push(structuredClone(pick(value)));
  else owner[key] = structuredClone(pick([pick(OTHERS), pick(NUMBERS), pick(slots).value]));
  return root;
}

/** Applies a mutation one to three times. */
export function some(mutate, original, choose) {
  return Array.from({ length: 1 + choose.below(3) }).reduce((value) => mutate(value, choose), original);
}

/** Mostly mutates what a file holds, and not its gzip or its JSON syntax, which would stop a reader at once. */
export function mutateFile(bytes, choose) {
  const goesInside = choose.below(6) > 0;
  if (goesInside && isGzip(bytes)) return gzipSync(mutateFile(gunzipSync(bytes), choose));
  if (goesInside && /^\s*\{\s*"/.test(bytes.toString('latin1', 0, 40)))
    return Buffer.from(JSON.stringify(some(mutateValue, JSON.parse(bytes), choose)));
  return some(mutateBytes, bytes, choose);
}
