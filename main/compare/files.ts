import { dirname, relative } from 'node:path';
import type { Asset } from '../asset/asset';
import { awaitBoth, type Both } from '../common/both';
import type { OnProgress } from '../common/progress';
import { pages } from '../asset/table';
import { lacksAnyFile, pathsOf } from '../asset/contents';
import type { ByteSource } from '../bytes/source';
import { bytesOf } from './lists';

const CHUNK = 2 * 2 ** 20;

/** The files that an asset is made of, by their paths from it, so that two copies have the same keys. */
async function filesByKey(asset: Asset): Promise<Map<string, string>> {
  const { path, fileSystem } = asset.origin;
  const base = (await fileSystem.stat(path))?.isFolder ? path : dirname(path);
  const found = new Map<string, string>();
  for await (const file of pathsOf(asset)) {
    // A tile of a composite, a data URI or a member of an inner archive is no file here. The file that holds it is.
    if (await fileSystem.stat(file)) found.set(file === path ? '' : relative(base, file), file);
  }
  return found;
}

export async function sizeOnDisk(asset: Asset): Promise<number> {
  let size = 0;
  for await (const path of pathsOf(asset)) size += (await asset.origin.fileSystem.stat(path))?.size ?? 0;
  return size;
}

export async function sameFile(sources: Both<ByteSource>, onProgress?: OnProgress): Promise<boolean> {
  const { size } = sources[0];
  if (size !== sources[1].size) return false;
  const scratch = sources.map(() => new Uint8Array(Math.min(size, CHUNK)));
  for (const { start, count } of pages(size, CHUNK)) {
    onProgress?.({ fraction: start / size, stage: 'Comparing bytes' });
    const [a, b] = await awaitBoth((side) => sources[side].read(start, count, scratch[side]));
    if (!bytesOf(a).equals(b)) return false;
  }
  return true;
}

/** The archive that an asset stands for as a whole, as a .3tz does. Its members may be the same while it is not. */
async function archiveOf(asset: Asset): Promise<ByteSource | undefined> {
  const archive = asset.info.path !== asset.origin.path && asset.parts().find(({ origin }) => origin === 'file');
  return archive ? (await asset.part(archive.id)).source : undefined;
}

async function sameFilesAtHand(assets: Both<Asset>, onProgress?: OnProgress): Promise<boolean> {
  const [first, second] = await awaitBoth((side) => archiveOf(assets[side]));
  if (first || second) return !!first && !!second && sameFile([first, second], onProgress);
  const [a, b] = await awaitBoth((side) => filesByKey(assets[side]));
  if (a.size !== b.size) return false;
  for (const [key, path] of a) {
    const counterpart = b.get(key);
    if (counterpart === undefined) return false;
    const sources = await awaitBoth((side) => assets[side].origin.fileSystem.open(side ? counterpart : path));
    if (!(await sameFile(sources, onProgress))) return false;
  }
  return true;
}

/** Whether two assets are the same bytes, in every file that they refer to as well. One that both lack may be anything. */
export async function sameBytes(assets: Both<Asset>, onProgress?: OnProgress): Promise<boolean> {
  return (await sameFilesAtHand(assets, onProgress)) && !(await lacksAnyFile(assets[0]));
}
