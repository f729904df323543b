import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { Asset } from '../asset/asset';
import type { Edit } from '../asset/edit';
import type { OpenOptions } from '../asset/origin';
import { leavesData } from '../edit/leaves-data';
import { withEdits } from '../edit/open-edited';
import { openAsset } from '../formats/open';
import type { HostApi } from './api';
import { createHost } from './host';

/** One file as its edits leave it. A port keeps the revision that it began with, so two are never mixed. */
export class Revisions {
  current: HostApi;
  private readonly original: Promise<Asset>;
  /** The edits that may have changed accessors or images, and a name for what they have made of them. */
  private data = { edits: [] as Edit[], key: randomUUID() };

  constructor(
    private readonly path: string,
    private readonly options: OpenOptions,
  ) {
    this.original = openAsset(path, options);
    this.current = createHost(path, options, this.original, this.data.key);
  }

  revise(edits: Edit[]): void {
    this.current.validationCancel();
    const edited = this.original.then((asset) => withEdits(asset, edits));
    const toData = edits.filter((edit) => !leavesData(edit));
    if (!isDeepStrictEqual(toData, this.data.edits)) this.data = { edits: toData, key: randomUUID() };
    this.current = createHost(this.path, { ...this.options, edits }, edited, this.data.key);
  }
}
