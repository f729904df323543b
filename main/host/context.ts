import type { Asset } from '../asset/asset';
import type { EditedOptions } from '../asset/edit';

/** What every group of host methods is built from. */
export interface HostContext {
  path: string;
  options: EditedOptions;
  asset: Promise<Asset>;
  /** Shared by the revisions of a file whose accessors and images hold the same. */
  dataKey?: string;
}
