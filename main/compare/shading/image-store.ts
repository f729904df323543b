import { LRUCache } from 'lru-cache';
import type { ImageHeader, Pixels } from '../../asset/image';
import { decodeImage, probeImage } from '../../codecs/image';
import { awaitBoth, both, type Both, type SideIndex } from '../../common/both';
import { messageOf } from '../../common/text';
import { digestOf, entryOf, sameBits } from '../lists';
import type { Side } from '../side';
import { allowanceFor, withoutCodecNoise, type CoarsePair, type Sight } from './codec-noise';
import { sameSize } from './texels';

const CACHE_BYTES = 160 * 2 ** 20;

/** The images of both sides, decoded only where their bytes do not settle a question. */
export class ImageStore {
  /** By side and image: why it cannot be read, or could not be decoded when that was needed. */
  readonly failures = both(() => new Map<number, string>());
  readonly headers = both(() => new Map<number, ImageHeader | undefined>());

  private readonly decoded = new LRUCache<string, Pixels>({
    maxSize: CACHE_BYTES,
    sizeCalculation: ({ data }) => data.length || 1,
  });
  private readonly coarsePairs = new LRUCache<string, CoarsePair>({
    maxSize: CACHE_BYTES,
    sizeCalculation: ({ blocks }) => 3 * blocks[0].data.byteLength,
  });
  private readonly verdicts = new Map<string, Promise<boolean>>();

  private constructor(private readonly sides: Both<Side>) {}

  /** Hashes every image, into its Side's `digests`. */
  static async of(sides: Both<Side>): Promise<ImageStore> {
    const store = new ImageStore(sides);
    await awaitBoth(async (side) => {
      for (const index of sides[side].objects.image.keys()) {
        const bytes = await store.bytes(side, index);
        if (!bytes) continue;
        sides[side].digests.set(`/images/${index}`, digestOf(bytes));
        store.headers[side].set(index, probeImage(bytes));
      }
    });
    return store;
  }

  async bytes(side: SideIndex, image: number): Promise<Uint8Array | undefined> {
    try {
      return await this.sides[side].scene.image(image).read();
    } catch (error) {
      this.failures[side].set(image, messageOf(error));
      return undefined;
    }
  }

  digest(side: SideIndex, image: number): string | undefined {
    return this.sides[side].digests.get(`/images/${image}`);
  }

  sameBytes([a, b]: Both<number>): boolean {
    return this.digest(0, a) !== undefined && this.digest(0, a) === this.digest(1, b);
  }

  /** Nothing for an image that cannot be decoded, which is then among the failures. */
  async pixels(side: SideIndex, image: number): Promise<Pixels | undefined> {
    const key = this.digest(side, image);
    if (key === undefined || this.failures[side].has(image)) return undefined;
    try {
      const pixels = this.decoded.get(key) ?? (await decodeImage(await this.sides[side].scene.image(image).read()));
      this.decoded.set(key, pixels);
      return pixels;
    } catch (error) {
      this.failures[side].set(image, messageOf(error));
      return undefined;
    }
  }

  async pixelPair(images: Both<number>): Promise<Both<Pixels> | undefined> {
    const a = await this.pixels(0, images[0]);
    const b = await this.pixels(1, images[1]);
    return a && b && [a, b];
  }

  async coarse(images: Both<number>, { byAlpha = false, component }: Sight = {}): Promise<CoarsePair | undefined> {
    const key = `${images.join()} ${byAlpha} ${component}`;
    const known = this.coarsePairs.get(key);
    const pixels = known ? undefined : await this.pixelPair(images);
    if (!pixels) return known;
    const codec = allowanceFor(both((side) => this.headers[side].get(images[side])));
    const pair = withoutCodecNoise(pixels, codec, { byAlpha, component });
    this.coarsePairs.set(key, pair);
    return pair;
  }

  /** Whether two images show the same picture. Where one cannot be decoded, no difference is known. */
  async looksAlike(images: Both<number>, { byAlpha = false, component }: Sight = {}): Promise<boolean> {
    if (this.sameBytes(images)) return true;
    return entryOf(this.verdicts, `${images.join()} ${byAlpha} ${component}`, async () => {
      // Three channels often share an image, and one look at the whole of it answers for all.
      if (component !== undefined && (await this.looksAlike(images, { byAlpha }))) return true;
      const pixels = await this.pixelPair(images);
      if (!pixels || (sameSize(pixels) && sameBits(pixels[0].data, pixels[1].data))) return true;
      return (await this.coarse(images, { byAlpha, component }))?.alike ?? true;
    });
  }
}
