import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readNumbers, readStored } from '../../main/asset/table';
import { openAsset } from '../../main/formats/open';
import { GltfBuilder, tempFile } from '../fixtures/gltf';

let files = 0;
const open = (builder) => openAsset(tempFile(`accessors-${files++}.glb`, builder.glb()));
const tableOf = async (builder, index = 0) => (await open(builder)).table(`/accessors/${index}`);
const valuesOf = async (builder, index) => [...(await readNumbers(await tableOf(builder, index)))];

const COMPONENTS = [
  [5120, 1, 'getInt8'],
  [5121, 1, 'getUint8'],
  [5122, 2, 'getInt16'],
  [5123, 2, 'getUint16'],
  [5125, 4, 'getUint32'],
  [5126, 4, 'getFloat32'],
];
const SHAPES = [
  ['SCALAR', 1, 1],
  ['VEC2', 1, 2],
  ['VEC3', 1, 3],
  ['VEC4', 1, 4],
  ['MAT2', 2, 2],
  ['MAT3', 3, 3],
  ['MAT4', 4, 4],
];

test('every value is the one at the byte that the specification gives, for any type, stride and offset', async () => {
  const layouts = fc.record({
    component: fc.constantFrom(...COMPONENTS),
    shape: fc.constantFrom(...SHAPES),
    count: fc.integer({ min: 1, max: 5 }),
    byteOffset: fc.nat(9),
    gap: fc.option(fc.nat(9), { nil: undefined }),
    bytes: fc.uint8Array({ minLength: 400, maxLength: 400 }),
  });
  const property = fc.asyncProperty(
    layouts,
    async ({
      component: [componentType, size, getter],
      shape: [type, columns, height],
      count,
      byteOffset,
      gap,
      bytes,
    }) => {
      const columnSize = columns > 1 ? Math.ceil((height * size) / 4) * 4 : height * size;
      const stride = columns * columnSize + (gap ?? 0);
      const builder = new GltfBuilder();
      builder.add('accessors', {
        bufferView: builder.view(bytes, gap === undefined ? {} : { byteStride: stride }),
        byteOffset,
        componentType,
        type,
        count,
      });
      const asset = await open(builder);
      const table = await asset.table('/accessors/0');
      const values = await readStored(table);
      expect(values).toHaveLength(count * columns * height);
      for (const [i, value] of values.entries()) {
        const [row, column] = [Math.floor(i / (columns * height)), i % (columns * height)];
        const at = byteOffset + row * stride + Math.floor(column / height) * columnSize + (column % height) * size;
        expect(value).toBe(new DataView(bytes.buffer)[getter](at, true));
        const start = asset.container.binary.start + at;
        expect(await table.reader.locate(row, column)).toEqual({ part: 'file', start, length: size });
        expect(
          (await asset.resolve({ kind: 'bytes', part: 'file', start: start + size - 1, length: 1 })).cell,
        ).toMatchObject({ row, column });
      }
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 100 });
});

test.for([
  [Int8Array.of(-128, -127, 0, 127), [-1, -1, 0, 1]],
  [Uint8Array.of(0, 51, 255), [0, 0.2, 1]],
  [Int16Array.of(-32768, 32767), [-1, 1]],
  [Uint16Array.of(13107, 65535), [0.2, 1]],
])('normalised %s', async ([stored, expected]) => {
  const builder = new GltfBuilder();
  builder.accessor(stored, 'SCALAR', { normalized: true });
  expect(await valuesOf(builder)).toEqual(expected);
});

test('the last stride of an interleaved view may be short', async () => {
  const builder = new GltfBuilder();
  builder.accessor(Float32Array.of(1, 2, 0, 0, 3, 4), 'VEC2', { count: 2 }, { byteStride: 16 });
  expect(await valuesOf(builder)).toEqual([1, 2, 3, 4]);
});

function sparseBuilder(base) {
  const builder = new GltfBuilder();
  const indices = { bufferView: builder.view(Uint8Array.of(3, 1)), componentType: 5121 };
  const sparse = { count: 2, indices, values: { bufferView: builder.view(Float32Array.of(30, 10)) } };
  builder.add('accessors', {
    bufferView: base && builder.view(base),
    componentType: 5126,
    type: 'SCALAR',
    count: 4,
    sparse,
  });
  return builder;
}

test('sparse values replace those of the base, or zeros, even out of order', async () => {
  expect(await valuesOf(sparseBuilder(Float32Array.of(5, 6, 7, 8)))).toEqual([5, 10, 7, 30]);
  expect(await valuesOf(sparseBuilder())).toEqual([0, 10, 0, 30]);
});

test('an overridden row is marked, and lies in the sparse values', async () => {
  const asset = await open(sparseBuilder(Float32Array.of(5, 6, 7, 8)));
  const table = await asset.table('/accessors/0');
  expect([...(await readStored(table, 2, 2))]).toEqual([7, 30]);
  expect(await table.reader.overrides(0, 3)).toEqual([1]);
  const bytes = { part: 'file', start: asset.container.binary.start + 4 + 4, length: 4 };
  expect(await table.reader.locate(1)).toEqual(bytes);
  expect((await asset.resolve({ kind: 'bytes', ...bytes })).cell).toMatchObject({ row: 1 });
});

test('an accessor that overruns its view gives the rows that are there, and names the cause for the rest', async () => {
  const builder = new GltfBuilder();
  builder.accessor(Float32Array.of(1, 2), 'SCALAR', { count: 2 ** 40 });
  builder.accessor(Float32Array.of(3), 'SCALAR');
  const table = await tableOf(builder);
  expect([...(await readStored(table, 0, 2))]).toEqual([1, 2]);
  await expect(readStored(table)).rejects.toThrow('ends after 2 of');
  expect(await valuesOf(builder, 1)).toEqual([3]);
});

test('an accessor whose view does not exist is not mistaken for zeros', async () => {
  const builder = new GltfBuilder();
  builder.accessor(Float32Array.of(1), 'SCALAR', { bufferView: 9 });
  await expect(valuesOf(builder)).rejects.toThrow('bufferView is not valid');
});
