import { basename, relative } from 'node:path';
import type { OpenOptions } from '../../asset/asset';
import type { Finding } from '../../asset/finding';
import type { Gltf } from '../../asset/gltf';
import { lazy } from '../../asset/lazy';
import { pointerLabel } from '../../asset/pointer';
import { decodeDataUri, isDataUri } from '../../bytes/data-uri';
import { memorySource, type ByteSource } from '../../bytes/source';
import { findResource } from './resources';
import { Storage, type Found, type Place, type Store } from './storage';

export interface LoadedStorage {
  storage: Storage;
  /** External files, and data URIs under their owners' pointers. */
  stores: Store[];
  tried: string[];
  findings: Finding[];
}

/** Decodes when the size or the bytes are first asked for. */
function dataUriSource(uri: string): ByteSource {
  const decoded = lazy(() => memorySource(decodeDataUri(uri)));
  return {
    get size() {
      return decoded().size;
    },
    read: (offset, length) => decoded().read(offset, length),
  };
}

function wholeOf(store: Store): Place {
  return {
    store,
    start: 0,
    get length() {
      return store.source.size;
    },
  };
}

/** Finds every buffer and image that has a URI, without reading them. `binary` is a GLB's BIN chunk. */
export async function loadStorage(
  gltf: Gltf,
  binary: Place | undefined,
  folder: string,
  options: OpenOptions,
): Promise<LoadedStorage> {
  const stores = new Map<string, Store>();
  const tried = new Set<string>();
  const findings: Finding[] = [];

  async function follow(uri: string, owner: string): Promise<Found> {
    let store: Store = {
      id: owner,
      name: `${pointerLabel(owner)}, from its data URI`,
      origin: 'embedded',
      source: dataUriSource(uri),
    };
    if (!isDataUri(uri)) {
      const resource = await findResource(uri, `${owner}/uri`, folder, options);
      resource.tried.forEach((path) => tried.add(path));
      findings.push(...resource.findings);
      if (!resource.file) return { missing: resource.findings.at(-1)?.message ?? `"${uri}" cannot be read.` };
      const { path, source } = resource.file;
      store = { id: `external:${relative(folder, path)}`, name: basename(path), origin: 'external', source };
    }
    // Two URIs can name one file, which then counts once.
    if (!stores.has(store.id)) stores.set(store.id, store);
    return wholeOf(stores.get(store.id) ?? store);
  }

  const buffers: Found[] = [];
  for (const [i, { uri }] of (gltf.buffers ?? []).entries()) {
    if (uri !== undefined) buffers.push(await follow(uri, `/buffers/${i}`));
    else buffers.push(i === 0 && binary ? binary : { missing: `Buffer ${i} has no URI, and no BIN chunk holds it.` });
  }
  const images: (Found | undefined)[] = [];
  for (const [i, { uri }] of (gltf.images ?? []).entries())
    images.push(uri === undefined ? undefined : await follow(uri, `/images/${i}`));
  return { storage: new Storage(gltf, buffers, images), stores: [...stores.values()], tried: [...tried], findings };
}
