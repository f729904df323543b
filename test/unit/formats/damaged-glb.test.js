import { appendFileSync, truncateSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { openAsset } from '../../../main/formats/open';
import { codesOf, CORNERS, cornersOf, Cube, openBytes } from '../../fixtures/cube';
import { bytesOf, tempFile } from '../../fixtures/gltf';

const u32 = (...values) => bytesOf(Uint32Array.from(values));
const u64 = (value) => bytesOf(BigUint64Array.of(BigInt(value)));

/** The cube's two chunks before padding, each `spare` bytes past a multiple of 4. */
function contents(spare = 1) {
  const cube = new Cube();
  cube.node.name = 'Würfel 立方体';
  const bin = Buffer.concat([cube.bin, Buffer.alloc(spare)]);
  cube.json.buffers[0].byteLength = bin.length;
  while (Buffer.byteLength(JSON.stringify(cube.json)) % 4 !== spare) cube.node.name += '_';
  return [Buffer.from(JSON.stringify(cube.json)), bin];
}

/** A GLB as an exporter with the given habits writes it. */
function write({
  spare,
  pad = true,
  fill = ' ',
  length = (stored) => stored,
  total = (size) => size,
  version = 2,
} = {}) {
  const chunks = contents(spare).flatMap((data, i) => {
    const padding = Buffer.alloc(pad ? -data.length & 3 : 0, i ? 0 : fill);
    return [u32(length(data.length + padding.length, data, i)), Buffer.from(i ? 'BIN\0' : 'JSON'), data, padding];
  });
  const body = Buffer.concat(chunks);
  return Buffer.concat([Buffer.from('glTF'), u32(version, total(12 + body.length)), body]);
}

const HABITS = [
  ['nothing wrong', {}, []],
  ['a header length of 0', { total: () => 0 }, ['GLB_HEADER_LENGTH_WRONG']],
  ['a header length without the header', { total: (n) => n - 12 }, ['GLB_HEADER_LENGTH_WRONG']],
  ['a header length that is far too long', { total: (n) => n * 2 }, ['GLB_HEADER_LENGTH_WRONG']],
  ['lengths that count the header', { length: (n) => n + 8 }, ['GLB_CHUNK_LENGTH_INCLUDES_HEADER']],
  ['that in the JSON chunk only', { length: (n, _, i) => n + (i ? 0 : 8) }, ['GLB_CHUNK_LENGTH_INCLUDES_HEADER']],
  ['that in the BIN chunk only', { length: (n, _, i) => n + (i ? 8 : 0) }, ['GLB_CHUNK_LENGTH_INCLUDES_HEADER']],
  [
    'that, summed into the header',
    { length: (n) => n + 8, total: (n) => n + 16 },
    ['GLB_CHUNK_LENGTH_INCLUDES_HEADER', 'GLB_HEADER_LENGTH_WRONG'],
  ],
  ['lengths without padding', { length: (_, data) => data.length }, ['GLB_CHUNK_LENGTH_EXCLUDES_PADDING']],
  [
    'lengths with the header and without padding',
    { length: (_, data) => data.length + 8 },
    ['GLB_CHUNK_LENGTH_INCLUDES_HEADER', 'GLB_CHUNK_LENGTH_EXCLUDES_PADDING'],
  ],
  ['no padding', { pad: false }, ['GLB_CHUNK_UNPADDED']],
  [
    'no padding, and lengths that count the header',
    { pad: false, length: (n) => n + 8 },
    ['GLB_CHUNK_LENGTH_INCLUDES_HEADER', 'GLB_CHUNK_UNPADDED'],
  ],
  ['zeros after the JSON', { fill: 0 }, ['GLB_JSON_ZERO_PADDED']],
  [
    'zeros that the length leaves out',
    { fill: 0, length: (_, data) => data.length },
    ['GLB_CHUNK_LENGTH_EXCLUDES_PADDING', 'GLB_JSON_ZERO_PADDED'],
  ],
  [
    'a JSON length in characters',
    { length: (n, data, i) => (i ? n : data.toString().length) },
    ['GLB_CHUNK_LENGTH_WRONG'],
  ],
  ['a BIN length of 0', { length: (n, _, i) => (i ? 0 : n) }, ['GLB_CHUNK_LENGTH_WRONG']],
  ['lengths that claim gigabytes', { length: () => 0xfffffff0 }, ['GLB_CHUNK_LENGTH_WRONG']],
  ['a big-endian version', { version: 0x02000000 }, ['GLB_VERSION_WRONG']],
  ['version 3 on the layout of version 2', { version: 3 }, ['GLB_VERSION_WRONG']],
];

describe.each([1, 2, 3])('a GLB whose chunks need %i bytes less than 4 of padding', (spare) => {
  it.each(HABITS)('is read with %s', async (_, habits, codes) => {
    const asset = await openBytes(write({ ...habits, spare }));
    expect(codesOf(asset)).toEqual(codes);
    expect(await cornersOf(asset)).toEqual(CORNERS);
  });
});

describe('a damaged GLB', () => {
  const clean = write();

  it('points at the field that is wrong', async () => {
    const [finding] = (await openBytes(write({ length: (n) => n + 8 }))).findings;
    expect(finding).toMatchObject({ recovered: true, address: { kind: 'bytes', part: 'file', start: 12, length: 4 } });
  });

  it('is called cut short, and nothing else, wherever it is cut', async () => {
    const jsonEnd = 20 + clean.readUInt32LE(12);
    const near = (at) => Array.from({ length: 19 }, (_, i) => at - 9 + i);
    for (const size of [...near(13), 100, 300, ...near(jsonEnd), ...near(clean.length - 10)]) {
      expect(codesOf(await openBytes(clean.subarray(0, size))), `at ${size}`).toEqual(['FILE_TRUNCATED']);
    }
  });

  it('tells surplus bytes from a wrong length', async () => {
    const asset = await openBytes(Buffer.concat([clean, Buffer.alloc(100, 'x')]));
    expect(asset.findings).toMatchObject([
      { code: 'GLB_TRAILING_DATA', address: { start: clean.length, length: 100 } },
    ]);
  });

  it('finds chunks that are out of order', async () => {
    const jsonEnd = 20 + clean.readUInt32LE(12);
    const asset = await openBytes(
      Buffer.concat([clean.subarray(0, 12), clean.subarray(jsonEnd), clean.subarray(12, jsonEnd)]),
    );
    expect(codesOf(asset)).toEqual(['GLB_CHUNKS_OUT_OF_ORDER']);
    expect(await cornersOf(asset)).toEqual(CORNERS);
  });

  it('recognises one that was saved as UTF-8 text', async () => {
    expect(codesOf(await openBytes(Buffer.from(clean.toString())))[0]).toBe('GLB_CONVERTED_AS_TEXT');
  });

  // Other systems would write the four gigabytes out.
  it.skipIf(process.platform === 'win32')('is read past 4 GiB though its lengths wrapped', async () => {
    const cube = new Cube();
    const positions = cube.json.bufferViews[cube.json.accessors[0].bufferView];
    positions.byteOffset = 2 ** 32 + cube.bin.length;
    cube.json.buffers[0].byteLength = positions.byteOffset + 96;
    const head = cube.glb();
    for (const field of [8, 20 + head.readUInt32LE(12)]) head.writeUInt32LE(head.readUInt32LE(field) + 96, field);
    const path = tempFile('wrapped.glb', head);
    truncateSync(path, head.length + 2 ** 32);
    appendFileSync(path, bytesOf(Float32Array.from(CORNERS)));
    const asset = await openAsset(path);
    expect(codesOf(asset)).toEqual(['GLB_LENGTH_WRAPPED']);
    expect(await cornersOf(asset)).toEqual(CORNERS);
  });

  it('keeps its header labelled when its JSON cannot be read', async () => {
    const asset = await openBytes(Buffer.from(clean).fill('?', 20, 21));
    expect(asset.info.refusal).toMatch(/unexpected text "\?.*line 1, column 1/);
    expect((await (await asset.part('file')).regions()).at(12)[0].label).toMatch(/JSON chunk length/);
  });
});

describe('a version 3 GLB', () => {
  function version3(chunks) {
    const parts = chunks.flatMap(([type, data, encoding = 0]) => [
      Buffer.from(type),
      u32(encoding),
      u64(data.length),
      data,
      Buffer.alloc(-data.length & 7),
    ]);
    const body = Buffer.concat(parts);
    return Buffer.concat([Buffer.from('glTF'), u32(3), u64(16 + body.length), body]);
  }
  const [json, bin] = contents();

  it('finds a buffer by its chunk index', async () => {
    const named = Buffer.from(json.toString().replace('"buffers":[{', '"buffers":[{"chunk":2,'));
    const asset = await openBytes(
      version3([
        ['BIN\0', Buffer.from('other')],
        ['JSON', named],
        ['BIN\0', bin],
      ]),
    );
    expect(codesOf(asset)).toEqual(['GLB_VERSION_3']);
    expect(await cornersOf(asset)).toEqual(CORNERS);
  });

  it('is refused when its chunks are encoded', async () => {
    expect((await openBytes(version3([['JSON', json, 7]]))).info.refusal).toMatch(/version 3.*encoding 7/);
  });
});

describe('a gzipped model', () => {
  it('is read, with every cause named and its size on disk', async () => {
    const packed = gzipSync(write({ fill: 0 }));
    const asset = await openBytes(packed, 'model.gltf');
    expect(codesOf(asset)).toEqual(['FILE_GZIPPED', 'FILE_EXTENSION_MISLEADING', 'GLB_JSON_ZERO_PADDED']);
    expect(await cornersOf(asset)).toEqual(CORNERS);
    expect((await asset.sizes()).reduce((sum, { bytes }) => sum + bytes, 0)).toBe(packed.length);
    expect((await asset.part('file')).source.size).toBe(packed.length);
  });

  it('is called cut short once', async () => {
    expect(codesOf(await openBytes(gzipSync(write()).subarray(0, -60)))).toEqual(['FILE_TRUNCATED', 'FILE_GZIPPED']);
  });
});
