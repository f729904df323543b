import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { diff } from '../../fixtures/compare.js';
import { chance, EDITS, randomScene } from '../../fixtures/random-scene.js';
import { REWRITES, writeScene } from '../../fixtures/write-scene.js';

const ARRAYS = {
  node: 'nodes',
  mesh: 'meshes',
  material: 'materials',
  image: 'images',
  skin: 'skins',
  animation: 'animations',
  camera: 'cameras',
  light: 'lights',
};
const MIRRORED = { added: 'removed', removed: 'added' };
/** Set it higher for a long run. */
const RUNS = Number(process.env.GLBSCOPE_RUNS ?? 4);

const cases = fc.record({
  seed: fc.noShrink(fc.nat()),
  naming: fc.constantFrom('unique', 'none', 'repeated'),
  rewritesOfA: fc.subarray(REWRITES),
  rewritesOfB: fc.subarray(REWRITES, { minLength: 1 }),
});
const check = (numRuns, property) => fc.assert(fc.asyncProperty(cases, property), { seed: 1, numRuns });
const essentials = ({ changes }) => changes.map(({ kind, subject, a, b }) => ({ kind, subject, a, b }));

test('any mix of the harmless rewrites is equivalent', () =>
  check(RUNS * 10, async ({ seed, naming, rewritesOfA, rewritesOfB }) => {
    const random = chance(seed);
    const scene = randomScene(random, naming);
    const result = await diff(writeScene(scene, rewritesOfA, random), writeScene(scene, rewritesOfB, random));
    expect(result.changes).toEqual([]);
    expect(result.verdict).not.toBe('different');
    expect(result.geometry.maxDeviation).toBeLessThan(1e-4);
  }));

describe('one edit on top of the rewrites is all that is found, and swapping the sides mirrors it', () => {
  test.each(Object.keys(EDITS).map((name, index) => [name, index]))('%s', (name, index) =>
    check(RUNS, async ({ seed, naming, rewritesOfA, rewritesOfB }) => {
      const random = chance(seed + index);
      const scene = randomScene(random, naming);
      const a = writeScene(scene, rewritesOfA, random);
      a.order = Object.fromEntries(Object.entries(a.order).map(([array, objects]) => [array, [...objects]]));
      const [kind, subject, object] = EDITS[name](scene, random);
      const b = writeScene(scene, rewritesOfB, random);
      const pointer = ({ order }) => {
        const at = order[ARRAYS[subject]].indexOf(object);
        return at < 0
          ? undefined
          : `${subject === 'light' ? '/extensions/KHR_lights_punctual' : ''}/${ARRAYS[subject]}/${at}`;
      };

      const [forward, backward] = [await diff(a, b), await diff(b, a)];
      expect(essentials(forward)).toEqual([{ kind, subject, a: pointer(a), b: pointer(b) }]);
      expect(essentials(backward)).toEqual([{ kind: MIRRORED[kind] ?? kind, subject, a: pointer(b), b: pointer(a) }]);
      expect(backward.geometry.maxDeviation).toBeCloseTo(forward.geometry.maxDeviation, 9);
    }),
  );
});
