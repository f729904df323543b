import type { Asset, OpenOptions } from '../asset/asset';

export function openAsset(path: string, _options: OpenOptions = {}): Promise<Asset> {
  return Promise.reject(new Error(`No reader for ${path} yet.`));
}
