import type { Asset, OpenOptions } from '../asset/asset';

/** What every group of host methods is built from. */
export interface HostContext {
  path: string;
  options: OpenOptions;
  asset: Promise<Asset>;
}
