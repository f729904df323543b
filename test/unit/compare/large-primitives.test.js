/** Primitives of a megabyte or more are first tried as untouched, through buffers that are used again and again. */
import { describe, expect, test } from 'vitest';
import { changesOf, detailOf, diff } from '../../fixtures/compare.js';
import { GltfBuilder } from '../../fixtures/gltf.js';

const SIDE = 150;
const VERTICES = SIDE * SIDE;
const MIDDLE = (VERTICES + SIDE) / 2;

/** Four flat tiles in a row, each 1 m square and 1.3 MB. `edit` gets the arrays of the third. */
function tiles(edit = () => {}) {
  const builder = new GltfBuilder();
  const cells = Array.from({ length: VERTICES }, (_, i) => [
    (i % SIDE) / (SIDE - 1),
    Math.floor(i / SIDE) / (SIDE - 1),
  ]);
  const corners = cells.flatMap(([u, v], i) =>
    u < 1 && v < 1 ? [i, i + SIDE, i + 1, i + 1, i + SIDE, i + SIDE + 1] : [],
  );
  for (let tile = 0; tile < 4; tile++) {
    const arrays = {
      positions: cells.flatMap(([u, v]) => [tile + u, 0, v]),
      normals: Float32Array.from(cells.flatMap(() => [0, 1, 0])),
      colors: new Uint8Array(VERTICES * 4).fill(255),
      indices: Uint32Array.from(corners),
    };
    if (tile === 2) edit(arrays);
    const attributes = {
      POSITION: builder.positions(arrays.positions),
      NORMAL: builder.accessor(arrays.normals, 'VEC3'),
      COLOR_0: builder.accessor(arrays.colors, 'VEC4', { normalized: true }),
    };
    builder.draw({ attributes, indices: builder.accessor(arrays.indices, 'SCALAR') });
    builder.json.meshes[tile].name = `tile ${tile}`;
  }
  return builder;
}

const original = tiles();

describe('among untouched tiles', () => {
  test('one raised vertex is found, with its distance from the surface', async () => {
    const raised = tiles(({ positions }) => (positions[MIDDLE * 3 + 1] = 0.25));
    const result = await diff(original, raised);
    expect(changesOf(result)).toEqual(['changed mesh tile 2']);
    expect(detailOf(result, 'POSITION').max).toBeCloseTo(0.25);
    expect(result.geometry.maxDeviation).toBeCloseTo(0.25);
  });

  test('a vertex that is moved onto another tile is on the surface still', async () => {
    const moved = tiles(({ positions }) => (positions[MIDDLE * 3] = 0.5));
    const result = await diff(original, moved);
    expect(changesOf(result)).toEqual(['changed mesh tile 2']);
    // The place that it has left is within one edge of its neighbours.
    expect(result.geometry.maxDeviation).toBeLessThan(1 / (SIDE - 1));
  });

  test('one turned normal is found', async () => {
    const result = await diff(
      original,
      tiles(({ normals }) => normals.set([1, 0, 0], MIDDLE * 3)),
    );
    expect(changesOf(result)).toEqual(['changed mesh tile 2']);
    expect(detailOf(result, 'NORMAL').max).toBeCloseTo(90);
  });

  test('at lossy, one turned normal is passed over with a note, and one that is no number is not', async () => {
    const withNormal = (normal) => tiles(({ normals }) => normals.set(normal, MIDDLE * 3));
    const turned = await diff(original, withNormal([1, 0, 0]), 'lossy');
    expect(turned.aspects.look).toBe('same');
    expect(turned.packaging.map(({ message }) => message)).toEqual([
      expect.stringMatching(/too small.*tile 2.*NORMAL/),
    ]);
    const lost = await diff(original, withNormal([NaN, 0, 0]), 'lossy');
    expect(detailOf(lost, 'NORMAL').message).toBe(`not a finite number on one side, at vertex ${MIDDLE}`);
  });

  test('a darkened tile has its share of the whole surface', async () => {
    const darkened = tiles(({ colors }) => colors.forEach((_, i) => i % 4 < 3 && (colors[i] = 0)));
    const result = await diff(original, darkened);
    expect(changesOf(result)).toEqual(['changed mesh tile 2']);
    expect(result.changes[0].share).toBeCloseTo(1 / 4);
  });

  test('the same bytes, read in another way, are a change', async () => {
    const asPoints = tiles();
    asPoints.json.meshes[2].primitives[0].mode = 0;
    expect((await diff(original, asPoints)).aspects.look).toBe('different');
  });

  test('a tile that neither side can read is not called the same', async () => {
    const [a, b] = ['one', 'other'].map((generator) => {
      const builder = tiles(({ indices }) => (indices[0] = VERTICES));
      builder.json.asset.generator = generator;
      return builder;
    });
    const { aspects, notCompared } = await diff(a, b);
    expect(aspects.look).not.toBe('same');
    expect(JSON.stringify(notCompared)).toContain(`Index ${VERTICES} is past the last`);
  });
});
