import { LRUCache } from 'lru-cache';
import { ELEMENT_SIZES } from '../gltf/terms';
import type { Scene } from '../asset/scene';
import { ARRAY_TYPES, readNumbers } from '../asset/table';
import { messageOf } from '../common/text';
import { checkLimit } from '../bytes/limits';
import { decodeImage, probeImage } from '../codecs/image';
import type { PackedValues, RowRanges, SceneApi, SceneData } from './api/scene';
import type { HostContext } from './context';

const BROWSER_FORMATS = ['png', 'jpeg', 'webp', 'avif'];

function sceneData({ gltf, repairs, notes, volumes, featureAttribute, toWorld }: Scene): SceneData {
  const accessors = gltf.accessors ?? [];
  const images = gltf.images?.map(({ name }) => ({ name }));
  return {
    json: JSON.stringify({ ...gltf, images, accessors: undefined, bufferViews: undefined, buffers: undefined }),
    rows: new Float64Array(accessors.map(({ count }) => count)),
    columns: new Uint8Array(accessors.map(({ type }) => ELEMENT_SIZES[type])),
    ...{ repairs, notes, volumes, featureAttribute, toWorld },
  };
}

async function packValues(scene: Scene, { type, ranges }: RowRanges): Promise<PackedValues> {
  let length = 0;
  const reads = Array.from({ length: ranges.length / 3 }, (_, i) => {
    const [accessor, start, count] = [ranges[3 * i] ?? 0, ranges[3 * i + 1] ?? 0, ranges[3 * i + 2] ?? 0];
    const offset = length;
    length += count * ELEMENT_SIZES[scene.gltf.accessors?.[accessor]?.type ?? 'SCALAR'];
    return { accessor, start, count, offset };
  });
  checkLimit('array', length * 4);
  const values = new ARRAY_TYPES[type](length);
  const failures: PackedValues['failures'] = [];
  for (const { accessor, start, count, offset } of reads) {
    try {
      values.set(await readNumbers(scene.table(accessor), start, count), offset);
    } catch (error) {
      failures.push({ accessor, message: messageOf(error) });
    }
  }
  return { buffer: values.buffer, failures };
}

export function sceneService({ asset, dataKey }: HostContext): SceneApi {
  const scenes = new LRUCache<string, Promise<Scene>>({
    max: 2,
    memoMethod: async (view) => (await asset).scene(view || undefined),
  });
  const sceneOf = (view = ''): Promise<Scene> => scenes.memo(view);

  return {
    sceneViews: async () => (await asset).views(),
    sceneData: async (view) => ({ ...sceneData(await sceneOf(view)), dataKey }),
    sceneValues: async (view, request) => packValues(await sceneOf(view), request),
    async sceneImageHeaders(view, images) {
      const scene = await sceneOf(view);
      const headers = [];
      for (const index of images)
        headers.push(
          await scene
            .image(index)
            .read()
            .then(probeImage, () => undefined),
        );
      return headers;
    },
    async sceneImage(view, image) {
      const bytes = await (await sceneOf(view)).image(image).read();
      const header = probeImage(bytes);
      // A browser would obey an orientation, and cannot be told not to.
      if (!header || header.isOriented || !BROWSER_FORMATS.includes(header.format)) return decodeImage(bytes);
      checkLimit('pixels', header.width * header.height);
      return new Uint8Array(bytes);
    },
  };
}
