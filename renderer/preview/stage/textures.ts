import * as three from 'three';
import { extension, type Gltf, type TextureInfo } from '../../../main/gltf/types';
import { objectLabel } from '../../../main/gltf/terms';
import type { ImageHeader } from '../../../main/asset/image';
import { formatBytes, messageOf } from '../../../main/common/text';
import { textureImages, textureSlots, type TextureSlot } from '../../../main/gltf/texture-slots';
import type { Supply } from '../model/values';

const WRAPS: Record<number, three.Wrapping> = { 33071: three.ClampToEdgeWrapping, 33648: three.MirroredRepeatWrapping };
const MIN_FILTERS: Record<number, three.MinificationTextureFilter> = {
  9728: three.NearestFilter,
  9729: three.LinearFilter,
  9984: three.NearestMipmapNearestFilter,
  9985: three.LinearMipmapNearestFilter,
  9986: three.NearestMipmapLinearFilter,
};
const DECODERS = 4;

/** As RGBA, with a mip chain. */
const bytesOf = (header: ImageHeader | undefined): number => (header ? (header.width * header.height * 16) / 3 : 0);

/** Sets a matrix from `KHR_texture_transform`: translation times rotation times scale. */
export function applyTransform(matrix: three.Matrix3, info: TextureInfo | undefined): void {
  const { offset, rotation = 0, scale } = extension(info, 'KHR_texture_transform') ?? {};
  const [x = 0, y = 0] = Array.from(offset ?? []);
  const [u = 1, v = 1] = Array.from(scale ?? []);
  const cos = Math.cos(rotation);
  const sin = Math.sin(rotation);
  matrix.set(u * cos, v * sin, x, -u * sin, v * cos, y, 0, 0, 1);
}

type Decoded = Promise<three.TextureSource<ImageBitmap> | undefined>;

function release(images: Map<number, Decoded>): void {
  for (const image of images.values()) void image.then((source) => source?.data.close());
  images.clear();
}

/** A model's decoded images, and the textures made from them. */
export class Textures {
  private readonly images = new Map<number, Decoded>();
  /** An earlier model's, until the first load has taken those that it needs. */
  private readonly inherited = new Map<number, Decoded>();
  /** By texture index. Null for one whose images all failed. */
  private readonly sources = new Map<number, three.TextureSource<ImageBitmap> | null>();
  private readonly made = new Map<TextureInfo, three.Texture>();
  private readonly magenta = new three.DataTexture(new Uint8Array([255, 0, 255, 255]));
  private spent = 0;

  constructor(
    private readonly supply: Supply,
    private readonly gltf: Gltf,
    private readonly budget: number,
    private readonly maxSize: number,
  ) {
    this.magenta.needsUpdate = true;
  }

  /** Takes over the images of a model with the same data, all of which it has at their full size. */
  inherit(earlier: Textures): void {
    for (const images of [earlier.images, earlier.inherited]) {
      for (const [index, image] of images) this.inherited.set(index, image);
      images.clear();
    }
  }

  /** Decodes what these materials use, all scaled down alike if that is needed to fit the budget. */
  async load(materials: Iterable<number | undefined>): Promise<void> {
    const { gltf } = this;
    const { host, view, notes } = this.supply;
    const slots = [...new Set(materials)].flatMap((index) => textureSlots(gltf.materials?.[index ?? -1] ?? {}));
    const queue = [...new Set(slots.map(({ info }) => info.index))].filter((texture) => !this.sources.has(texture));
    if (!queue.length) return release(this.inherited);
    const images = [...new Set(queue.flatMap((texture) => textureImages(gltf.textures?.[texture]).slice(0, 1)))];
    const bytes = (await host.sceneImageHeaders(view, images)).reduce((sum, header) => sum + bytesOf(header), 0);
    const room = Math.max(this.budget - this.spent, this.budget / 16);
    const scale = bytes > room ? 2 ** -Math.ceil(Math.log2(bytes / room) / 2) : 1;
    this.spent += bytes * scale ** 2;
    if (scale < 1) {
      notes.add('scale', `Textures are drawn at 1/${1 / scale} of their width, to fit ${formatBytes(this.budget)}.`);
    }
    for (const image of scale === 1 ? images : []) {
      const known = this.inherited.get(image);
      // The edit may have cut its decoding short.
      const decoded = known?.then((source) => source ?? this.decode(image, scale));
      if (decoded) this.images.set(image, decoded);
      this.inherited.delete(image);
    }
    release(this.inherited);

    const decodeAll = async (): Promise<void> => {
      for (let texture = queue.pop(); texture !== undefined; texture = queue.pop()) {
        let source;
        for (const image of textureImages(gltf.textures?.[texture])) {
          if (!source && !this.images.has(image)) this.images.set(image, this.decode(image, scale));
          source ??= await this.images.get(image);
        }
        this.sources.set(texture, source ?? null);
      }
    };
    await Promise.all(Array.from({ length: DECODERS }, decodeAll));
  }

  private async decode(image: number, scale: number): Decoded {
    const { host, view, notes } = this.supply;
    const label = objectLabel('Image', image, this.gltf.images?.[image]);
    const asStored = { colorSpaceConversion: 'none', premultiplyAlpha: 'none' } as const;
    try {
      const data = await host.sceneImage(view, image);
      const input =
        data instanceof Uint8Array
          ? new Blob([data])
          : new ImageData(new Uint8ClampedArray(data.data), data.width, data.height);
      const bitmap = await createImageBitmap(input, asStored);
      const fit = Math.min(scale, this.maxSize / Math.max(bitmap.width, bitmap.height));
      if (fit === 1) return new three.TextureSource(bitmap);
      if (fit < scale) notes.add('size', `${label} is drawn at ${this.maxSize} pixels, the most that this GPU takes.`);
      const [resizeWidth, resizeHeight] = [bitmap.width, bitmap.height].map((size) =>
        Math.max(1, Math.floor(size * fit)),
      );
      const small = await createImageBitmap(bitmap, {
        ...asStored,
        resizeWidth,
        resizeHeight,
        resizeQuality: 'medium',
      });
      bitmap.close();
      return new three.TextureSource(small);
    } catch (error) {
      notes.add('images', `${label} cannot be drawn. ${messageOf(error)}`);
      return undefined;
    }
  }

  /** A colour whose image is missing is magenta. Missing data, such as normals, is left out. */
  get({ info, texCoord, colorSpace }: TextureSlot): three.Texture | null {
    const source = this.sources.get(info.index);
    if (!source) return colorSpace === 'srgb' ? this.magenta : null;
    let texture = this.made.get(info);
    if (texture) return texture;
    const sampler = this.gltf.samplers?.[this.gltf.textures?.[info.index]?.sampler ?? -1] ?? {};
    const minFilter = MIN_FILTERS[sampler.minFilter ?? 0] ?? three.LinearMipmapLinearFilter;
    if (texCoord > 3)
      this.supply.notes.add('uv', `TEXCOORD_${texCoord} is not drawn, and TEXCOORD_0 stands in for it.`);
    texture = Object.assign(new three.Texture(), {
      source,
      channel: [1, 2, 3].includes(texCoord) ? texCoord : 0,
      colorSpace: colorSpace === 'srgb' ? three.SRGBColorSpace : three.NoColorSpace,
      wrapS: WRAPS[sampler.wrapS ?? 0] ?? three.RepeatWrapping,
      wrapT: WRAPS[sampler.wrapT ?? 0] ?? three.RepeatWrapping,
      magFilter: sampler.magFilter === 9728 ? three.NearestFilter : three.LinearFilter,
      minFilter,
      generateMipmaps: minFilter !== three.NearestFilter && minFilter !== three.LinearFilter,
      flipY: false,
      matrixAutoUpdate: false,
      // Not `needsUpdate`, which would upload the shared image again.
      version: 1,
    });
    this.made.set(info, texture);
    return texture;
  }

  dispose(): void {
    for (const texture of [this.magenta, ...this.made.values()]) texture.dispose();
    release(this.images);
    release(this.inherited);
  }
}
