import { expect, it } from 'vitest';
import { readNumbers } from '../../../main/asset/table';
import { codesOf, cornersOf, findingsOf, rounded, valuesOf } from '../../fixtures/geo.js';
import { oneNodeLayer, openPackage, pack, triangles } from '../../fixtures/i3s.js';

const DOC = 'nodes/root/features/0.json.gz';
const SHARED_DOC = 'nodes/root/shared/sharedResource.json.gz';
const TABLES = 'nodes/root/features/0/geometryData/0';

const view = (byteOffset, valueType, valuesPerElement, count) => ({ byteOffset, valueType, valuesPerElement, count });
const moveX = (x) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, 0, 0, 1];
const reference = (id, params, more) => ({ id, geometries: [{ id, type: 'GeometryReference', params, ...more }] });
const drawn = async (asset) => rounded(await cornersOf(await asset.scene()));

const STORED = [0, 0, 0, 1, 0, 0, 0, 1, 0];
const TRIANGLE = [
  [0, 0, 0],
  [1, 0, 0],
  [0, 0, -1],
];
const movedBy = (by) => TRIANGLE.map(([x, y, z]) => [x + by, y, z]);

function open(geometry, params, { type = 'ArrayBufferView', transformation, featureData = [], shared } = {}) {
  const features = { featureData, geometryData: [{ id: 5, type, transformation, params }] };
  return openPackage(oneNodeLayer({ geometry, features, shared }));
}

it('applies a transformation, and takes a count from the header of the buffer', async () => {
  const asset = await open(
    triangles([1]),
    { vertexAttributes: { position: view(8, 'Float32', 3) } },
    { transformation: moveX(10) },
  );
  expect(await drawn(asset)).toEqual([movedBy(10)]);
  expect(await codesOf(asset)).toEqual([]);
});

it.each([
  ['lines', 1],
  ['points', 0],
])('draws %s', async (type, mode) => {
  const asset = await open(pack(Float64Array.of(0, 0, 0, 1, 2, 3)), {
    type,
    vertexAttributes: { position: view(0, 'Float64', 3) },
  });
  expect((await asset.scene()).gltf.meshes[0].primitives[0].mode).toBe(mode);
  expect(await drawn(asset)).toEqual([
    [
      [0, 0, 0],
      [1, 3, -2],
    ],
  ]);
  expect((await asset.summary()).totals).toMatchObject({ vertices: 2, triangles: 0 });
});

it('reads an InterleavedArray', async () => {
  const vertex = (row) => pack(Float32Array.from(STORED.slice(row * 3, row * 3 + 3)), Uint8Array.of(row, 0, 0, 255));
  const vertexAttributes = { position: view(0, 'Float32', 3), color: view(12, 'UInt8', 4) };
  const asset = await open(pack(...[0, 1, 2].map(vertex)), { topology: 'InterleavedArray', vertexAttributes });
  expect(await drawn(asset)).toEqual([TRIANGLE]);
  expect(await valuesOf(asset, `${TABLES}/color`)).toEqual([0, 0, 0, 255, 1, 0, 0, 255, 2, 0, 0, 255]);
  const selection = await asset.resolve({
    kind: 'bytes',
    part: 'nodes/root/geometries/0.bin.gz',
    start: 28,
    length: 1,
  });
  expect(selection.cell).toEqual({ table: `${TABLES}/color`, row: 1, column: 0 });
});

it('reads Indexed faces, with indices of their own for each attribute', async () => {
  const indexed = (first) =>
    open(
      pack(
        Uint16Array.of(first, 2, 0, 1, 1, 0),
        Float32Array.of(0, 1, 0, 0, 0, 0, 1, 0, 0),
        Float32Array.of(0.25, 0.25, 1, 1),
      ),
      {
        topology: 'Indexed',
        faces: { position: view(0, 'UInt16', 3, 1), uv0: view(6, 'UInt16', 1, 3) },
        vertexAttributes: { position: view(12, 'Float32', 3, 3), uv0: view(48, 'Float32', 2, 2) },
      },
    );
  const asset = await indexed(1);
  const scene = await asset.scene();
  expect(await drawn(asset)).toEqual([TRIANGLE]);
  expect([...(await readNumbers(scene.table(scene.gltf.meshes[0].primitives[0].attributes.TEXCOORD_0)))]).toEqual([
    1, 1, 1, 1, 0.25, 0.25,
  ]);
  expect((await asset.resolve({ kind: 'geometry', node: 0, mesh: 0, primitive: 0, vertex: 1 })).cell).toEqual({
    table: `${TABLES}/position`,
    row: 2,
  });
  expect((await asset.resolve({ kind: 'cell', table: `${TABLES}/position`, row: 2 })).geometry).toMatchObject([
    { triangle: 0, vertex: 1 },
  ]);
  expect(await codesOf(asset)).toEqual([]);
  expect(await codesOf(await indexed(3))).toEqual(['I3S_INDEX_OUT_OF_RANGE']);
});

it.each([
  ['UInt8', Uint8Array.of(255)],
  ['UInt16', Uint16Array.of(65535)],
  ['UInt32', Uint32Array.of(2 ** 32 - 1)],
  ['UInt64', BigUint64Array.of(2n ** 64n - 1n)],
  ['Int16', Int16Array.of(-32768)],
  ['Int32', Int32Array.of(-(2 ** 31))],
  ['Int64', BigInt64Array.of(-(2n ** 53n) - 1n)],
  ['Float32', Float32Array.of(-0.1)],
  ['Float64', Float64Array.of(-0.1)],
])('reads a misaligned %s attribute of any name exactly', async (valueType, values) => {
  const asset = await open(pack(Uint8Array.of(0), values), { vertexAttributes: { Owner: view(1, valueType, 1, 1) } });
  expect(await valuesOf(asset, `${TABLES}/Owner`)).toEqual([...values]);
});

it('reads Embedded values and ids past 2^53 from the text', async () => {
  const position = JSON.stringify({ valueType: 'Float32', valuesPerElement: 3, values: STORED });
  const key = '{"valueType":"Int64","valuesPerElement":1,"values":[9007199254740993,1,2]}';
  const geometry = `{"type":"Embedded","params":{"type":"triangles","vertexAttributes":{"position":${position},"key":${key}}}}`;
  const asset = await openPackage(
    oneNodeLayer({ features: `{"featureData":[{"id":18446744073709551615,"geometries":[${geometry}]}]}` }),
  );
  expect(await drawn(asset)).toEqual([TRIANGLE]);
  expect(await valuesOf(asset, 'nodes/root/features/0/id')).toEqual([2n ** 64n - 1n]);
  expect(await valuesOf(asset, 'nodes/root/features/0/featureData/0/geometries/0/key')).toEqual([
    2n ** 53n + 1n,
    1n,
    2n,
  ]);
  const pointer = '/featureData/0/geometries/0/params/vertexAttributes/position/values/3';
  expect(await asset.resolve({ kind: 'json', doc: DOC, pointer })).toMatchObject({
    cell: { row: 1, column: 0 },
    geometry: [{ vertex: 1 }],
  });
});

it('follows href and $ref by id, and copies a range that has its own transformation', async () => {
  const featureData = [
    reference(1, { href: '/geometryData/5', faceRange: [0, 0], lodGeometry: true }),
    reference(2, { $ref: '/geometryData/5', faceRange: [1, 1] }),
    reference(3, { href: '/geometryData/5', faceRange: [1, 1] }, { transformation: moveX(10) }),
  ];
  const asset = await open(
    triangles([1, 2]),
    { vertexAttributes: { position: view(8, 'Float32', 3, 6) } },
    { featureData },
  );
  expect(await drawn(asset)).toEqual([[...TRIANGLE, ...movedBy(2)], movedBy(12)]);
  expect(await valuesOf(asset, 'nodes/root/features/0/faceRange')).toEqual([0, 0, 1, 1, 1, 1]);
  const { annotate } = await asset.document(DOC);
  expect(annotate('/featureData/1/geometries/0/params/$ref').link).toEqual({
    kind: 'json',
    doc: DOC,
    pointer: '/geometryData/0',
  });
  expect((await asset.resolve({ kind: 'json', doc: DOC, pointer: '/featureData/1' })).geometry).toMatchObject([
    { primitive: 0, triangles: [1] },
  ]);
  expect((await asset.resolve({ kind: 'geometry', node: 0, mesh: 0, primitive: 1, triangle: 0 })).json.pointer).toBe(
    '/featureData/2',
  );
});

it('draws a SharedResourceReference once for each feature', async () => {
  const shared = { geometryData: [{ id: 8, type: 'Embedded', params: { vertexAttributes: { position: STORED } } }] };
  const featureData = [3, 6].map((x) =>
    reference(x, { href: '/geometryData/8' }, { type: 'SharedResourceReference', transformation: moveX(x) }),
  );
  const asset = await openPackage(oneNodeLayer({ features: { featureData }, shared }));
  expect(await drawn(asset)).toEqual([movedBy(3), movedBy(6)]);
  const { link } = (await asset.document(DOC)).annotate('/featureData/0/geometries/0/params/href');
  expect(link).toEqual({ kind: 'json', doc: SHARED_DOC, pointer: '/geometryData/0' });
});

it('gives each component its material, and links its ids', async () => {
  const shared = {
    materialDefinitions: {
      1: { params: { diffuse: [1, 0, 0] } },
      2: { params: { diffuse: [0, 0, 1], transparency: 0.25 } },
    },
    textureDefinitions: { 4: { regions: [{ id: 6 }] } },
  };
  const components = [
    { id: 1, materialID: 2, textureID: [4], regionID: [6] },
    { id: 2, material: '/materialDefinitions/1' },
  ];
  const position = { ...view(8, 'Float32', 3, 6), componentIndices: [3, 3] };
  const asset = await open(triangles([1, 2]), { components, vertexAttributes: { position } }, { shared });
  const { gltf } = await asset.scene();
  expect(await drawn(asset)).toEqual([TRIANGLE, movedBy(2)]);
  expect(
    gltf.meshes[0].primitives.map(({ material }) => gltf.materials[material].pbrMetallicRoughness.baseColorFactor),
  ).toEqual([
    [0, 0, 1, 0.75],
    [1, 0, 0, 1],
  ]);
  const { annotate } = await asset.document(DOC);
  const links = ['0/materialID', '0/textureID/0', '0/regionID/0', '1/material'].map(
    (path) => annotate(`/geometryData/0/params/components/${path}`).link.pointer,
  );
  expect(links).toEqual([
    '/materialDefinitions/2',
    '/textureDefinitions/4',
    '/textureDefinitions/4/regions/0',
    '/materialDefinitions/1',
  ]);
});

it.each([
  ['I3S_DANGLING_REFERENCE', '/featureData/0/geometries/0/params/href', { href: '/geometryData/0' }, {}],
  ['I3S_FACE_RANGE', '/featureData/0/geometries/0/params/faceRange', { faceRange: [0, 1] }, {}],
  ['I3S_DANGLING_REFERENCE', '/geometryData/0', {}, { material: '/materialDefinitions/none' }],
  ['I3S_VIEW_INVALID', '/geometryData/0/params/faces/uv0', {}, { faces: { uv0: view(0, 'Half', 1) } }],
  ['I3S_VIEW_INVALID', '/geometryData/0/params/faces/uv0', {}, { faces: { uv0: view(90, 'UInt32', 1, 3) } }],
  ['I3S_FORMS_DISAGREE', '', {}, { vertexAttributes: { position: view(12, 'Float32', 3, 3) } }],
])('reports %s at "%s"', async (code, pointer, referring, params) => {
  const featureData = [reference(1, { href: '/geometryData/5', ...referring })];
  const asset = await open(
    triangles([1]),
    { vertexAttributes: { position: view(8, 'Float32', 3, 3) }, ...params },
    { featureData },
  );
  expect(await findingsOf(asset)).toMatchObject([{ code, pointer }]);
});
