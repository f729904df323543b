import { beforeAll, expect, test } from 'vitest';
import { openAsset } from '../../main/formats/open';
import { GltfBuilder, tempFile } from '../fixtures/gltf';

let asset;
let bin;

// The BIN chunk holds 48 bytes of positions, 12 of indices, and a view of 16 that nothing uses.
beforeAll(async () => {
  const builder = new GltfBuilder();
  const POSITION = builder.positions([0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0]);
  const indices = builder.accessor(Uint16Array.of(0, 1, 2, 0, 2, 3), 'SCALAR');
  builder.view(new Uint8Array(16));
  const mesh = builder.add('meshes', {
    name: 'Quad',
    primitives: [{ attributes: { POSITION }, indices, material: builder.add('materials', {}) }],
  });
  builder.root({ translation: [10, 0, 0], children: [builder.add('nodes', { name: 'Leaf', mesh, scale: [2, 2, 2] })] });
  builder.json.extensions = { VRMC_vrm: { humanoid: { humanBones: { hips: { node: 0 } } } } };
  const bytes = builder.glb();
  bin = bytes.length - 76;
  asset = await openAsset(tempFile('quad.glb', bytes));
});

const json = (pointer) => ({ kind: 'json', pointer });
const rowsOf = async (address, title) =>
  (await asset.describe(await asset.resolve(address))).sections.find((section) => section.title === title).rows;

test('a picked vertex leads to its row and bytes', async () => {
  expect(
    await asset.resolve({ kind: 'geometry', node: 0, mesh: 0, primitive: 0, triangle: 1, vertex: 3 }),
  ).toMatchObject({
    json: { pointer: '/meshes/0/primitives/0' },
    cell: { table: '/accessors/0', row: 3 },
    bytes: { start: bin + 36, length: 12 },
  });
});

test('a byte of an index leads to its triangle and vertex', async () => {
  const { geometry } = await asset.resolve({ kind: 'bytes', part: 'file', start: bin + 48 + 10, length: 1 });
  expect(geometry).toEqual([{ mesh: 0, primitive: 0, triangle: 1, vertex: 3 }]);
});

test('a material leads to the primitives that wear it', async () => {
  expect((await asset.resolve(json('/materials/0'))).geometry).toEqual([{ mesh: 0, primitive: 0 }]);
});

test('indices are links, enums have names, and defaults are listed', async () => {
  const doc = await asset.document();
  expect(doc.annotate('/nodes/0/mesh').link).toEqual(json('/meshes/0'));
  expect(doc.annotate('/extensions/VRMC_vrm/humanoid/humanBones/hips/node').link).toEqual(json('/nodes/0'));
  expect(doc.annotate('/accessors/0/componentType').term).toBe('FLOAT');
  expect(doc.annotate('/accessors/0').summary).toContain('VEC3 FLOAT × 4');
  expect(doc.annotate('/meshes/0/primitives/0').defaults).toEqual({ mode: 4 });
});

test('details give the offset arithmetic, the users and the world transform', async () => {
  expect(await rowsOf(json('/accessors/1'), 'From buffer to rows')).toContainEqual(
    expect.objectContaining({ value: `${bin} + 48 + 0 = ${bin + 48}` }),
  );
  expect(await rowsOf(json('/accessors/1'), 'Used by')).toMatchObject([
    { link: json('/meshes/0/primitives/0/indices') },
  ]);
  expect((await rowsOf(json('/nodes/0'), 'Transform'))[1].matrix).toEqual([
    2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 10, 0, 0, 1,
  ]);
});

test('the Scene tab reveals a primitive under its node', async () => {
  const [outline] = asset.outlines;
  const steps = await outline.reveal(await asset.resolve(json('/meshes/0/primitives/0')));
  const rows = await Promise.all(steps.map(({ index }, depth) => outline.rows(steps[depth - 1]?.id ?? '', index, 1)));
  expect(rows.flat().map((row) => row.label)).toEqual(['scene 0', 'node 1', 'Leaf', 'primitive 0']);
});

test('the summary has world bounds, and the sizes name what nothing refers to', async () => {
  expect((await asset.summary()).bounds).toEqual({ min: [10, 0, 0], max: [12, 2, 0] });
  const data = (await asset.sizes()).filter(({ kind }) => ['vertices', 'indices', 'unreferenced'].includes(kind));
  expect(data.map(({ kind, bytes }) => [kind, bytes])).toEqual([
    ['vertices', 48],
    ['indices', 12],
    ['unreferenced', 16],
  ]);
});
