import type { Asset } from '../asset/asset';
import type { Finding } from '../asset/finding';
import type { Part } from '../asset/part';
import { partInfo } from './parts';
import { scaleSizes } from './sizes';

/** The same asset, and of the same class, with some members replaced. */
function amend(asset: Asset, members: Partial<Asset>): Asset {
  return Object.assign(Object.create(asset) as Asset, members);
}

/** Puts what was found before the reader ran ahead of what it found. Of two findings with one cause, the first stays. */
export function withFindings(asset: Asset, earlier: readonly Finding[]): Asset {
  const later = asset.findings.filter(({ code }) => !earlier.some((finding) => finding.code === code));
  return earlier.length ? amend(asset, { findings: [...earlier, ...later] }) : asset;
}

/** For an asset that was read from `content`, a decoded form of `file`: shows the file too, and counts its size. */
export function withFile(asset: Asset, file: Part, content: Part): Asset {
  if (content === file) return asset;
  return amend(asset, {
    parts: () => [...asset.parts(), partInfo(file)],
    part: (id) => (id === file.id ? Promise.resolve(file) : asset.part(id)),
    async sizes() {
      const items = await asset.sizes();
      const decoded = items.reduce((sum, { bytes }) => sum + bytes, 0);
      return scaleSizes(items, decoded - content.source.size + file.source.size);
    },
  });
}
