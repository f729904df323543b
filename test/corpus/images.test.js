import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { decodeImage, probeImage } from '../../main/codecs/image';
import { hasShared, shared, sharedFiles } from '../fixtures/shared';

const KHRONOS = 'corpus/khronos-validator';

describe.skipIf(!hasShared)('real images', () => {
  test('have the size that the Khronos validator reports', () => {
    const images = sharedFiles(KHRONOS, /\.report\.json$/).flatMap((report) => {
      const { resources = [] } = JSON.parse(readFileSync(shared(KHRONOS, report), 'utf8')).info ?? {};
      return resources
        .filter(({ image, storage }) => image && storage === 'external')
        .map(({ image, uri }) => ({ ...image, path: shared(KHRONOS, report, '..', decodeURIComponent(uri)) }));
    });
    expect(images.length).toBeGreaterThan(5);
    for (const { path, width, height } of images) {
      expect(probeImage(readFileSync(path)), path).toMatchObject({ width, height });
    }
  });

  test('a Basis texture looks like the JPEG that its layer stores beside it', async () => {
    const textures = 'corpus/i3s/Frankfurt-md-2/SceneServer/layers/0/nodes/1/textures';
    const [jpeg, basis] = await Promise.all(
      ['0/index.jpg', '1/index.ktx2'].map((name) => decodeImage(readFileSync(shared(textures, name)))),
    );
    expect([basis.width, basis.height]).toEqual([jpeg.width, jpeg.height]);
    const error = jpeg.data.reduce((sum, value, i) => sum + Math.abs(value - basis.data[i]), 0);
    expect(error / jpeg.data.length).toBeLessThan(8);
  });
});
