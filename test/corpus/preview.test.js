import { describe, expect, test } from 'vitest';
import { openAsset } from '../../main/formats/open';
import { contentsOf } from '../../renderer/preview/model/contents';
import { loadModel } from '../fixtures/preview-model.js';
import { hasShared, shared, sharedFiles } from '../fixtures/shared.js';

const files = sharedFiles('corpus/models', /\.(glb|gltf|vrm)$/).filter((file) => !file.includes('gltf1'));

describe.skipIf(!hasShared)('the preview of a real model', () => {
  test.each(files)(
    '%s has every triangle that its scene draws, and plays every channel',
    async (file) => {
      const path = shared('corpus/models', file);
      const model = await loadModel(path);
      const { drawn } = await (await openAsset(path)).summary();
      const triangles = model.placements.reduce(
        (sum, { shape }) => sum + (shape.arity === 3 ? shape.indices.length / 3 : 0),
        0,
      );
      expect(triangles).toBe(drawn.triangles);
      expect(contentsOf(model).notes.filter((note) => !note.startsWith('Not drawn: '))).toEqual([]);
      for (const clip of model.clips.keys()) {
        model.pose({ clip, time: 0.3 });
        expect(
          model.placements.every(({ matrix, shape }) => matrix.every(Number.isFinite) && !shape.box.isEmpty()),
        ).toBe(true);
      }
    },
    60_000,
  );
});
