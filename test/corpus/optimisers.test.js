/**
 * Runs gltfpack and glTF Transform over real models, clean and with one fault planted first. By default each model gets
 * one clean run and one fault. GLBSCOPE_OPTIMISERS=all runs every tool on every model, and every fault through two tools.
 */
import { describe, expect, test } from 'vitest';
import { diffText } from '../../main/report/comparison-text';
import { diff } from '../fixtures/compare.js';
import { hasKtx, io, OPTIMISERS, withKtx2 } from '../fixtures/optimisers.js';
import { hasShared, shared } from '../fixtures/shared.js';
import { FAULT_NAMES, spoiled } from '../fixtures/spoil.js';

const IS_FULL = process.env.GLBSCOPE_OPTIMISERS === 'all';

/** Each is a model, the tool of its clean run, and a fault with the tool that follows it. */
const RUNS = [
  ['fox/glb/Fox.glb', 'gltfpack -cc', 'keys', 'gltfpack'],
  ['cesium-man/glb/CesiumMan.glb', 'gltfpack', 'bind', 'gltfpack'],
  ['kenney-character/character.glb', 'optimize', 'keys', 'optimize'],
  ['kenney-cake/cakeBirthday.glb', 'palette', 'colour', 'optimize'],
  ['glass-table/glass-table.glb', 'optimize', 'part', 'gltfpack'],
  ['attenuationtest/AttenuationTest.glb', 'gltfpack', 'normals', 'optimize'],
  ['simple-instancing/simple-instancing.glb', 'optimize', 'normals', 'gltfpack'],
  ['animated-morph-cube/AnimatedMorphCube.gltf', 'gltfpack', 'keys', 'optimize'],
  ['low-poly-tree/low-poly-tree.glb', 'webp', 'colour', 'gltfpack'],
  ['cornell-box/CornellBox.glb', 'draco', 'part', 'optimize'],
  ['texture-transform-test/TextureTransformTest.gltf', 'gltfpack', 'colour', 'gltfpack'],
  ['vertex-color-test/VertexColorTest.gltf', 'resize', 'normals', 'optimize'],
];

/** As one GLB, so that the tools and the comparison start from the same bytes. */
const source = async (model) => io.writeBinary(await io.read(shared('corpus/models', model)));

describe.skipIf(!hasShared).each(RUNS)('%s', (model, cleanTool, ownFault, faultTool) => {
  test.each(IS_FULL ? Object.keys(OPTIMISERS) : [cleanTool])('looks the same after %s, in 40 lines', async (tool) => {
    const content = await source(model);
    const result = await diff({ content }, { content: await OPTIMISERS[tool](content) }, 'lossy');
    expect(result.aspects, result.summary).toMatchObject({ look: 'same', motion: 'same' });
    expect(diffText(result, ['a', 'b'], false).length).toBeLessThanOrEqual(40);
  });

  const every = FAULT_NAMES.flatMap((fault) => ['gltfpack', 'optimize'].map((tool) => [fault, tool]));
  test.for(IS_FULL ? every : [[ownFault, faultTool]])(
    'has spoiled %s first after %s',
    async ([fault, tool], { skip }) => {
      const content = await source(model);
      const planted = await spoiled(content, fault);
      if (!planted && IS_FULL) skip('The model has nothing of the kind to spoil.');
      const { changes } = await diff({ content }, { content: await OPTIMISERS[tool](planted.glb) }, 'lossy');
      expect(changes[0]).toMatchObject({ a: planted.pointer, aspect: fault === 'keys' ? 'motion' : 'look' });
      expect(changes[0].share).toBeGreaterThan(0);
    },
  );
});

/** Rendered pictures of each of these agree before and after both codecs. */
const TEXTURED = [
  'fox/glb/Fox.glb',
  'cesium-man/glb/CesiumMan.glb',
  'attenuationtest/AttenuationTest.glb',
  'clearcoat-test/blender/ClearCoatTest.gltf',
];

describe.skipIf(!hasShared || !hasKtx()).each(['etc1s', 'uastc'])('KTX2 as %s', (codec) => {
  test.each(TEXTURED)('%s looks the same', { timeout: 120_000 }, async (model) => {
    const content = await source(model);
    const result = await diff({ content }, { content: withKtx2(content, codec) }, 'lossy');
    expect(result.aspects.look, result.summary).toBe('same');
  });

  test('a spoiled colour comes first', { timeout: 120_000 }, async () => {
    const content = await source(TEXTURED[0]);
    const planted = await spoiled(content, 'colour');
    const { changes } = await diff({ content }, { content: withKtx2(planted.glb, codec) }, 'lossy');
    expect(changes[0]).toMatchObject({ a: planted.pointer, aspect: 'look' });
  });
});
