import type { Region } from '../../asset/part';
import { covers } from '../../asset/region-index';
import type { Ownership } from '../api/hex';

/** Finds the owners of `count` bytes that lie `step` apart. `candidates` come outermost first. */
export function ownership(candidates: readonly Region[], start: number, count: number, step = 1): Ownership {
  const regions: Region[] = [];
  const owners = new Int32Array(count).fill(-1);
  let unowned = count;
  for (const region of candidates.toReversed()) {
    if (unowned === 0) break;
    const before = unowned;
    const end = Math.min(count, Math.ceil((region.start + region.length - start) / step));
    for (let i = Math.max(0, Math.floor((region.start - start) / step)); i < end; i++) {
      if (owners[i] !== -1 || !covers(region, start + Math.floor(i * step))) continue;
      owners[i] = regions.length;
      unowned--;
    }
    if (unowned < before) regions.push(region);
  }
  return { regions, owners };
}
