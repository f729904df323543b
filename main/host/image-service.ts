import { LRUCache } from 'lru-cache';
import { imageLabel } from '../gltf/use-words';
import type { Image, Pixels } from '../asset/image';
import { memoize } from '../common/lazy';
import { messageOf } from '../common/text';
import { textureImages, textureSlots } from '../gltf/texture-slots';
import { probeImage } from '../codecs/image';
import type { ImageApi } from './api/image';
import type { HostContext } from './context';
import { FolderWriter } from './export/files';
import { headerOf } from '../formats/texture-costs';
import { imageFileName } from './image/catalog';
import { decodeScaled } from '../codecs/image/scaled';
import { uvLayout } from './image/uv-layout';
import { runJob } from '../jobs/pool';

/** A larger image gets a thread, so that other requests go on, and the decoder's memory is given back. */
const MOST_PIXELS_IN_PLACE = 512 * 512;

/** Shared by the revisions of a file, since Details shows a material's thumbnails again after each edit to it. */
const thumbnails = new LRUCache<string, Pixels>({ max: 64 });

export function imageService({ asset, dataKey }: HostContext): ImageApi {
  /** Those of every view that has been listed. An id means the same image in all. */
  const known = new Map<string, Image>();
  const imagesOf = memoize(async (view: string) => {
    const images = await (await asset).images(view);
    for (const image of images) known.set(image.info.id, image);
    return images;
  });
  const writerFor = memoize((folder: string) => new FolderWriter(folder));

  async function imageOf(id: string): Promise<Image> {
    await imagesOf('');
    const image = known.get(id);
    if (!image) throw new Error(`There is no image at ${id}.`);
    return image;
  }

  /** Given a side, it starts from the smallest mip level that fills it. */
  async function decode(id: string, level: number, side?: number): Promise<Pixels> {
    const bytes = new Uint8Array(await (await imageOf(id)).read());
    const { width = 0, height = 0, levels = 1 } = probeImage(bytes) ?? {};
    if (side) level = Math.max(0, Math.min(levels - 1, Math.floor(Math.log2(Math.max(width, height) / side))));
    const input = { bytes, level, side };
    return (width * height) / 4 ** level > MOST_PIXELS_IN_PLACE ? runJob('image', input) : decodeScaled(input);
  }

  const imageFile: ImageApi['imageFile'] = async (id) => {
    const image = await imageOf(id);
    const bytes = new Uint8Array(await image.read());
    return { name: imageFileName(image.info.name, bytes), bytes };
  };

  return {
    imageFile,
    imageList: async (view = '') =>
      (await imagesOf(view)).map(({ info: { id, name, address, bytes, uses } }) => ({
        id,
        name,
        label: /^image \d+$/.test(name) && uses.length > 0 ? imageLabel({ name, uses }) : name,
        address,
        size: bytes?.length,
      })),

    async imageFacts(id) {
      const image = await imageOf(id);
      return headerOf(await asset, image).then(
        (header) => ({ info: image.info, header, error: header ? undefined : 'Not an image of a known format.' }),
        (error: unknown) => ({ info: image.info, error: messageOf(error) }),
      );
    },

    imagePixels: (id, level = 0) => decode(id, level),
    async imageThumbnail(id, side) {
      const key = `${dataKey} ${id} ${side}`;
      const pixels = thumbnails.get(key) ?? (await decode(id, 0, side));
      if (dataKey) thumbnails.set(key, pixels);
      return pixels;
    },

    async imagesOn({ view, node = -1, mesh, primitive = 0 }) {
      await imagesOf(view ?? '');
      const scene = await (await asset).scene(view);
      const { nodes, meshes, materials, textures } = scene.gltf;
      const material = meshes?.[mesh ?? nodes?.[node]?.mesh ?? -1]?.primitives[primitive]?.material;
      const slots = textureSlots(materials?.[material ?? -1] ?? {});
      return slots.flatMap(({ info }) => textureImages(textures?.[info.index])).map((i) => scene.image(i).info.id);
    },

    async imageUvLayout(id, selected) {
      const opened = await asset;
      const layoutIn = async (refs: typeof selected): ReturnType<typeof uvLayout> =>
        uvLayout(await opened.scene(refs[0]?.view), id, refs);
      // An asset with several Scenes may draw the image in another than the one that the selection is in.
      const { address } = (await imageOf(id)).info;
      return (await layoutIn(selected)) ?? layoutIn((await opened.resolve(address)).geometry ?? []);
    },

    imageSaveInto: (id, folder) =>
      imageFile(id).then(async ({ name, bytes }) => void (await writerFor(folder).add(name, bytes)), messageOf),
  };
}
