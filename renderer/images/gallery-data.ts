import type { Pixels } from '../../main/asset/image';
import { messageOf } from '../../main/common/text';
import type { ImageFacts } from '../../main/host/api/image';
import type { Host } from '../session/host';
import { PageCache } from '../ui/page-cache.svelte';

/** Enough for the largest thumbnail at twice the usual density. */
const THUMBNAIL_SIDE = 128;

interface GalleryData {
  facts: PageCache<ImageFacts, string>;
  /** Pixels, or why there are none. */
  thumbnails: PageCache<Pixels | string, string>;
}

const caches = new WeakMap<Host, GalleryData>();

/**
 * Shared by every view of a file. Only images that are still in sight get asked for, a few at a time.
 * Keep the result in a `$derived` of its own: Svelte does not track state in the reaction that created it.
 */
export function galleryData(host: Host): GalleryData {
  const data = caches.get(host) ?? {
    facts: new PageCache((id: string) => host.imageFacts(id), { mostPages: 1024 }),
    thumbnails: new PageCache((id: string) => host.imageThumbnail(id, THUMBNAIL_SIDE).catch(messageOf), {
      mostPages: 512,
    }),
  };
  caches.set(host, data);
  return data;
}
