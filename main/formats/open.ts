import { resolve } from 'node:path';
import type { Asset, OpenOptions } from '../asset/asset';
import { messageOf } from '../asset/text';
import { FileSource } from '../bytes/file';
import { BaseAsset } from './base-asset';
import { openGltf } from './gltf/open';
import { filePart } from './parts';

/** Rejects only when the path cannot be read at all. A file that is no model gives an Asset with a refusal. */
export async function openAsset(given: string, options: OpenOptions = {}): Promise<Asset> {
  const path = resolve(given);
  const home = filePart(await FileSource.open(path));
  try {
    return await openGltf({ path, home, options });
  } catch (error) {
    return new BaseAsset(
      { path, name: home.name, format: 'unknown', version: '', refusal: messageOf(error), files: [path] },
      [home],
    );
  }
}
