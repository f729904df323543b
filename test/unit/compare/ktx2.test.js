/** What KTX2 encoders do to the images that a material reads. */
import * as ktx from 'ktx-parse';
import { expect, test } from 'vitest';
import { allowanceFor, withoutCodecNoise } from '../../../main/compare/shading/codec-noise';
import { diff } from '../../fixtures/compare.js';
import { GltfBuilder } from '../../fixtures/gltf.js';
import { pngOf } from '../../fixtures/images.js';

const SIZE = 64;

function pixelsOf(color) {
  const data = Uint8Array.from(Array.from({ length: SIZE * SIZE }, (_, i) => color(i % SIZE)).flat());
  return { width: SIZE, height: SIZE, data };
}

/** Uncompressed RGBA. */
function ktx2Of(color, isSrgb) {
  const container = ktx.createDefaultContainer();
  const { data } = pixelsOf(color);
  Object.assign(container, {
    vkFormat: isSrgb ? ktx.VK_FORMAT_R8G8B8A8_SRGB : ktx.VK_FORMAT_R8G8B8A8_UNORM,
    pixelWidth: SIZE,
    pixelHeight: SIZE,
    levelCount: 1,
    levels: [{ levelData: data, uncompressedByteLength: data.length }],
  });
  container.dataFormatDescriptor[0].transferFunction = isSrgb ? ktx.KHR_DF_TRANSFER_SRGB : ktx.KHR_DF_TRANSFER_LINEAR;
  return ktx.write(container);
}

/** A square whose material has these extensions, with one image as texture 0. */
function square(extensions, image, mimeType) {
  const builder = new GltfBuilder();
  builder.add('textures', { source: builder.image(image, mimeType) });
  const attributes = {
    POSITION: builder.positions([0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0]),
    TEXCOORD_0: builder.accessor(Float32Array.of(0, 0, 1, 0, 1, 1, 0, 1), 'VEC2'),
  };
  const indices = builder.accessor(Uint16Array.of(0, 1, 2, 0, 2, 3), 'SCALAR');
  builder.draw({ attributes, indices, material: builder.add('materials', { extensions }) });
  return builder;
}

async function lookAfter(extensions, color, ktx2) {
  const before = square(extensions, pngOf(SIZE, SIZE, color));
  return (await diff(before, square(extensions, ktx2, 'image/ktx2'), 'lossy')).aspects.look;
}

const stripe = (x) => (x & 16 ? 255 : 0);

test.each([
  ['copied into green and blue', (x) => [stripe(x), stripe(x), stripe(x), 255], 'same'],
  ['moved to green', (x) => [0, stripe(x), 0, 255], 'different'],
])('a clear coat reads only red, so with red %s', async (_, color, look) => {
  const coat = { KHR_materials_clearcoat: { clearcoatFactor: 1, clearcoatTexture: { index: 0 } } };
  expect(await lookAfter(coat, (x) => [stripe(x), 0, 0, 255], ktx2Of(color, false))).toBe(look);
});

test.each([
  [true, 'same'],
  [false, 'different'],
])('an image with a colour in RGB and a number in alpha, marked as sRGB: %s', async (isSrgb, look) => {
  const textures = { sheenColorTexture: { index: 0 }, sheenRoughnessTexture: { index: 0 } };
  const sheen = { KHR_materials_sheen: { sheenColorFactor: [1, 1, 1], sheenRoughnessFactor: 1, ...textures } };
  const color = (x) => [200, 100, 50, stripe(x)];
  expect(await lookAfter(sheen, color, ktx2Of(color, isSrgb))).toBe(look);
});

// A step of 5 bits is 255 / 31 levels, so rounding moves a flat colour by up to 4.1.
test.each([
  ['ETC1S', 4, true],
  ['ETC1S', 6, false],
  ['UASTC', 4, false],
])('after %s, a flat colour that is off by %s levels is alike: %s', (encoding, levels, alike) => {
  const allowance = allowanceFor([
    { format: 'png', encoding: '8-bit RGB' },
    { format: 'ktx2', encoding },
  ]);
  const pixels = [0, levels].map((off) => pixelsOf(() => [100, 100 + off, 100, 255]));
  expect(withoutCodecNoise(pixels, allowance).alike).toBe(alike);
});
