import draco3d from 'draco3d';
import { describe, expect, it } from 'vitest';
import { UV_REGION } from '../../../main/asset/scene';
import { readNumbers } from '../../../main/asset/table';
import { compare } from '../../../main/compare/compare';
import { codesOf, cornersOf, detailsOf, findingsOf, rounded, valuesOf } from '../../fixtures/geo.js';
import {
  CENTER,
  field,
  OBB,
  oneNodeLayer,
  openPackage,
  pack,
  pagedLayer,
  SCHEMA,
  strings,
  triangles,
} from '../../fixtures/i3s.js';

const namesIn = async (asset, view) => (await asset.scene(view)).gltf.nodes.map(({ name }) => name);
const rowsOf = async (asset, parent) =>
  (await asset.outlines[0].rows(parent, 0, 99)).map(({ label, summary }) => [label, summary]);
const attributeOf = async (scene, name) => [
  ...(await readNumbers(scene.table(scene.gltf.meshes[0].primitives[0].attributes[name]))),
];

describe('nodes', () => {
  it('draws a level in place of its parents, and keeps a leaf that ends early', async () => {
    const asset = await openPackage(
      pagedLayer([{ children: [1, 2] }, { ids: [1] }, { ids: [2], children: [3] }, { ids: [2, 3] }]),
    );
    expect((await asset.views()).map(({ id }) => id)).toEqual(['', 'level/1', 'level/2', 'finest']);
    expect(await namesIn(asset, 'level/1')).toEqual(['node/1', 'node/2']);
    expect(await namesIn(asset)).toEqual(['node/1', 'node/3']);
    expect(await namesIn(asset, 'node/2')).toEqual(['node/2']);
    expect((await asset.summary()).totals).toMatchObject({ nodes: 4, triangles: 3, features: 3 });
  });

  it('reads a cycle once, and names it and a child that is missing', async () => {
    const asset = await openPackage(pagedLayer([{ children: [1] }, { ids: [1], children: [0, 1, 7] }]));
    expect((await asset.summary()).totals.nodes).toBe(2);
    expect(await namesIn(asset)).toEqual(['node/1']);
    expect(await rowsOf(asset, 'node/1')).toEqual([
      ['node/0', 'listed again'],
      ['node/1', 'listed again'],
      ['node/7', 'nodepages/3 is not in the package.'],
    ]);
    expect(await codesOf(asset)).toEqual(['I3S_DANGLING_REFERENCE', 'I3S_NODE_REPEATED']);
  });

  it('follows no href out of the package, and no 1.6 cycle', async () => {
    const children = ['../root', 'https://example.com/nodes/1', '/nodes/root', '../../../../outside'].map((href) => ({
      href,
    }));
    const asset = await openPackage(oneNodeLayer({ geometry: triangles([1]), node: { children } }));
    expect((await asset.summary()).totals.nodes).toBe(1);
    expect((await findingsOf(asset)).map(({ code, pointer }) => [code, pointer])).toEqual([
      ['I3S_NODE_REPEATED', '/children/0'],
      ...[1, 2, 3].map((i) => ['I3S_DANGLING_REFERENCE', `/children/${i}`]),
    ]);
  });

  it('reaches the sublayers of a Building layer, and leaves its overview out of the default view', async () => {
    const sublayer = (id, ids) =>
      Object.entries(pagedLayer([{ ids }])).map(([name, content]) => [`sublayers/${id}/${name}`, content]);
    const walls = { id: 1, name: 'Walls', layerType: '3DObject' };
    const sublayers = [
      {
        id: 9,
        name: 'Full model',
        layerType: 'group',
        sublayers: [walls, { id: 3, layerType: '3DObject', isEmpty: true }],
      },
      { id: 2, name: 'Overview', modelName: 'Overview', layerType: '3DObject' },
    ];
    const asset = await openPackage({
      '3dSceneLayer.json.gz': { layerType: 'Building', version: '1.8', sublayers },
      ...Object.fromEntries([...sublayer(1, [1, 2]), ...sublayer(2, [1])]),
    });
    expect((await asset.summary()).totals).toMatchObject({ nodes: 2, triangles: 3, features: 3 });
    expect(await namesIn(asset)).toEqual(['sublayers/1/node/0']);
    expect(await namesIn(asset, 'sublayers/2')).toEqual(['sublayers/2/node/0']);
    const selection = await asset.resolve({ kind: 'cell', table: 'sublayers/1/nodes/10/geometries/0/id', row: 1 });
    expect((await asset.outlines[0].reveal(selection)).map(({ id }) => id)).toEqual([
      'group/0',
      'sublayers/1',
      'sublayers/1/node/0',
    ]);
    expect(await codesOf(asset)).toEqual([]);
  });
});

describe('geometry buffers', () => {
  const withSchema = (geometry, schema, layer) =>
    openPackage(
      oneNodeLayer({ geometry, layer: { store: { defaultGeometrySchema: { ...SCHEMA, ...schema } }, ...layer } }),
    );
  const TRIANGLE = [
    [0, 0, 0],
    [1, 0, 0],
    [0, 0, -1],
  ];

  it('puts a projected layer Y up, in metres', async () => {
    const metres = await (await withSchema(triangles([1]))).scene();
    expect(rounded(await cornersOf(metres))).toEqual([TRIANGLE]);
    expect(metres.toWorld.slice(12, 15)).toEqual(CENTER);
    expect(rounded(await attributeOf(metres, 'NORMAL')).slice(0, 3)).toEqual([0, 1, 0]);
    const feet = await (await withSchema(triangles([1]), {}, { heightModelInfo: { heightUnit: 'foot' } })).scene();
    expect(rounded(await cornersOf(feet))[0][1]).toEqual([0.305, 0, 0]);
  });

  it('tells from the length whether a declared region is there', async () => {
    const schema = {
      vertexAttributes: { ...SCHEMA.vertexAttributes, region: { valueType: 'UInt16', valuesPerElement: 4 } },
    };
    const more = [Uint16Array.from({ length: 12 }, (_, i) => [0, 13107, 65535, 52428][i % 4])];
    const [present, absent] = [
      await withSchema(triangles([5], { more }), schema),
      await withSchema(triangles([5]), schema),
    ];
    expect(rounded(await attributeOf(await present.scene(), UV_REGION)).slice(0, 4)).toEqual([0, 0.2, 1, 0.8]);
    expect(await absent.table('nodes/root/geometries/0/region')).toBeUndefined();
    for (const asset of [present, absent]) {
      expect(await valuesOf(asset, 'nodes/root/geometries/0/id')).toEqual([5n]);
      expect(await codesOf(asset)).toEqual([]);
    }
    expect(await codesOf(await withSchema(triangles([5], { more })))).toEqual(['I3S_REGION_UNDECLARED']);
  });

  it('reads an indexed schema, whose faces come first', async () => {
    const schema = {
      topology: 'Indexed',
      ordering: ['position'],
      faces: { position: { valueType: 'UInt16', valuesPerElement: 1 } },
    };
    const geometry = pack(Uint32Array.of(3, 0), Uint16Array.of(2, 0, 1), Float32Array.of(1, 0, 0, 0, 1, 0, 0, 0, 0));
    expect(rounded(await cornersOf(await (await withSchema(geometry, schema)).scene()))).toEqual([TRIANGLE]);
  });

  it('reads the absolute positions of a 1.6 Point layer', async () => {
    const featureData = [0, 1].map((i) => ({
      id: 40 + i,
      position: [CENTER[0] + 3 * i, CENTER[1] + 2, CENTER[2] + 1],
    }));
    const asset = await openPackage(oneNodeLayer({ features: { featureData }, layer: { layerType: 'Point' } }));
    const scene = await asset.scene();
    expect(scene.gltf.meshes[0].primitives[0].mode).toBe(0);
    expect(rounded(await cornersOf(scene))).toEqual([
      [
        [0, 1, -2],
        [3, 1, -2],
      ],
    ]);
    const pick = await asset.resolve({ kind: 'geometry', node: 0, mesh: 0, primitive: 0, vertex: 1 });
    expect(pick.json.pointer).toBe('/featureData/1');
    expect(await codesOf(asset)).toEqual([]);
  });

  it('reads the Draco points of a paged Point layer', async () => {
    const draco = await draco3d.createEncoderModule();
    const [builder, cloud, encoder, out] = [
      new draco.PointCloudBuilder(),
      new draco.PointCloud(),
      new draco.Encoder(),
      new draco.DracoInt8Array(),
    ];
    builder.AddFloatAttribute(cloud, draco.POSITION, 2, 3, Float32Array.of(1, 2, 3, 4, 5, 6));
    const geometry = Uint8Array.from({ length: encoder.EncodePointCloudToDracoBuffer(cloud, false, out) }, (_, i) =>
      out.GetValue(i),
    );
    const layer = {
      layerType: 'Point',
      nodePages: undefined,
      pointNodePages: { nodesPerPage: 2 },
      geometryDefinitions: undefined,
    };
    const asset = await openPackage(pagedLayer([{ ids: [], geometry }], layer));
    expect(rounded(await cornersOf(await asset.scene()))).toEqual([
      [
        [1, 3, -2],
        [4, 6, -5],
      ],
    ]);
    expect(await codesOf(asset)).toEqual([]);
  });

  it.each([
    ['I3S_GEOMETRY_LENGTH', { geometry: pack(triangles([1, 2]), Uint8Array.of(0)) }],
    ['I3S_COUNT_MISMATCH', { geometry: triangles([1, 2, 3]) }],
    ['I3S_FACE_RANGE', { geometry: triangles([1, 2], { ranges: [0, 0, 1, 2] }) }],
    ['I3S_FACE_RANGE_COVERAGE', { geometry: triangles([1, 2], { ranges: [0, 1, 1, 1] }) }],
    ['I3S_OUTSIDE_VOLUME', { geometry: triangles([1, 2], { height: 50.6 }) }],
    [undefined, { geometry: triangles([1, 2], { height: 50.4 }) }],
    ['I3S_POSITION_INVALID', { geometry: triangles([1, 2], { height: NaN }) }],
    ['I3S_NORMALS_INVALID', { geometry: triangles([1, 2]).fill(0, 80, 92) }],
    ['I3S_NODE_LINK', { index: 4 }],
    ['I3S_VOLUME_MISSING', { obb: { center: CENTER } }],
  ])('reports %s', async (code, node) => {
    expect(await codesOf(await openPackage(pagedLayer([{ ids: [1, 2], ...node }])))).toEqual(code ? [code] : []);
  });

  it('reports a 1.6 document that disagrees with its page', async () => {
    const files = {
      ...pagedLayer([{ ids: [1] }]),
      'nodes/10/3dNodeIndexDocument.json.gz': { mbs: [CENTER[0] + 2, CENTER[1], CENTER[2], 90] },
    };
    expect(await findingsOf(await openPackage(files))).toMatchObject([
      { code: 'I3S_INDEXES_DISAGREE', message: expect.stringContaining('2 m') },
    ]);
  });

  it('reports normals that are not in the frame that is declared', async () => {
    // A triangle 11 m across at 0° N, 0° E, where up is X in earth-centred axes.
    const geometry = triangles([1]);
    for (const at of [20, 36]) geometry.writeFloatLE(1e-4, at);
    const open = (normalReferenceFrame) =>
      openPackage(
        pagedLayer([{ ids: [1], geometry, obb: { ...OBB, center: [0, 0, 0] } }], {
          spatialReference: { wkid: 4326 },
          store: { normalReferenceFrame },
        }),
      );
    expect(await codesOf(await open('east-north-up'))).toEqual([]);
    expect(await codesOf(await open(undefined))).toEqual(['I3S_NORMAL_FRAME']);
  });
});

describe('features', () => {
  const attributeStorageInfo = [
    field('f_0', 'name', 'String'),
    field('f_1', 'floors', 'Int16'),
    field('f_2', 'area', 'Float64'),
  ];
  const city = (ids, names, { height, floors = Int16Array.from(ids, (id) => -Number(id)) } = {}) =>
    openPackage({
      ...pagedLayer([{ ids, geometry: triangles(ids, { height }) }], { attributeStorageInfo }),
      'nodes/10/attributes/f_0/0.bin.gz': strings(names),
      'nodes/10/attributes/f_1/0.bin.gz': pack(Uint32Array.of(floors.length), floors),
      'nodes/10/attributes/f_2/0.bin.gz': pack(
        Uint32Array.of(ids.length, 0),
        Float64Array.from(ids, (id) => Number(id) + 0.5),
      ),
    });

  it('reads null, empty and UTF-8 strings, signed shorts and aligned doubles', async () => {
    const asset = await city([0, 1, 2], [null, '', 'Café']);
    expect(await valuesOf(asset, 'nodes/10/attributes/name')).toEqual([null, '', 'Café']);
    expect(await valuesOf(asset, 'nodes/10/attributes/f_1/0')).toEqual([0, -1, -2]);
    expect(await valuesOf(asset, '/nodes/10/attributes/AREA')).toEqual([0.5, 1.5, 2.5]);
    expect(await codesOf(asset)).toEqual([]);
    expect(await codesOf(await city([1, 2], ['a', 'b'], { floors: Int16Array.of(1) }))).toEqual([
      'I3S_ATTRIBUTE_COUNT',
    ]);
    expect(await codesOf(await city([1, 2], ['a', 'b'], { floors: Float64Array.of(1, 2) }))).toEqual([
      'I3S_ATTRIBUTE_LENGTH',
    ]);
  });

  it('joins a pick, its feature, its attributes and their bytes', async () => {
    const asset = await city([0, 1, 2], [null, '', 'Café']);
    const pick = { kind: 'geometry', node: 0, mesh: 0, primitive: 0, triangle: 2, vertex: 7 };
    expect(await asset.resolve(pick)).toMatchObject({
      cell: { table: 'nodes/10/geometries/0/id', row: 2 },
      bytes: { part: 'nodes/10/geometries/0.bin.gz', start: 8 + 2 * 36, length: 36 },
      geometry: [{ triangles: [2], triangle: 2, vertex: 7 }],
    });
    expect(await detailsOf(asset, pick, 'Attributes')).toEqual({ name: 'Café', floors: '-2', area: '2.5' });
    // After the header, three lengths and the NUL of the empty string.
    expect(
      await asset.resolve({ kind: 'bytes', part: 'nodes/10/attributes/f_0/0.bin.gz', start: 23, length: 1 }),
    ).toMatchObject({
      cell: { table: 'nodes/10/attributes/f_0/0', row: 2 },
      bytes: { start: 21, length: 6 },
      geometry: [{ triangles: [2] }],
    });
    expect(
      await asset.resolve({ kind: 'bytes', part: 'nodes/10/geometries/0.bin.gz', start: 8 + 4 * 12 + 5, length: 1 }),
    ).toMatchObject({
      cell: { table: 'nodes/10/geometries/0/position', row: 4, column: 1 },
      geometry: [{ triangle: 1, vertex: 4 }],
    });
  });

  it('compares packages by feature id, geometry and attributes', async () => {
    const changesTo = async (other) => {
      const { changes } = (await compare([await city([1, 2], ['a', 'b']), await other])).comparison;
      return changes.map(({ kind, subject, name }) => `${kind} ${subject} ${name}`);
    };
    expect(await changesTo(city([1, 2], ['a', 'c']))).toEqual(['changed feature 2']);
    expect(await changesTo(city([1, 3], ['a', 'b']))).toEqual(
      expect.arrayContaining(['removed feature 2', 'added feature 3']),
    );
    expect(await changesTo(city([1, 2], ['a', 'b'], { height: 1 }))).toEqual([
      'changed feature 1',
      'changed feature 2',
    ]);
  });
});
