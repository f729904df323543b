import type { Region } from '../asset/part';
import type { SizeItem } from '../asset/summary';

/**
 * Gives each byte of a span to the innermost region that covers it, so the items add up to the span's length.
 * Interleaved attributes are left to the region that holds them all.
 */
export function sizesOfRegions(regions: readonly Region[], whole: Region): SizeItem[] {
  const end = whole.start + whole.length;
  const sorted = regions
    .filter((region) => !region.stride && region.start < end)
    .sort((a, b) => a.start - b.start || b.length - a.length);
  const items: SizeItem[] = [];
  const open: { end: number; item: SizeItem }[] = [];
  // Regions that lead nowhere, such as padding, are summed under their label.
  const unaddressed = new Map<string, SizeItem>();
  let reached = whole.start;

  const advance = (to: number): void => {
    for (let top = open.at(-1); top && reached < to; top = open.at(-1)) {
      const stop = Math.max(reached, Math.min(top.end, to));
      if (stop > reached && !top.item.bytes) items.push(top.item);
      top.item.bytes += stop - reached;
      reached = stop;
      if (top.end <= reached) open.pop();
    }
  };

  const enter = ({ start, length, kind, label, address }: Region): void => {
    advance(start);
    const item = (address ? undefined : unaddressed.get(label)) ?? { kind, label, address, bytes: 0 };
    if (!address) unaddressed.set(label, item);
    open.push({ end: start + length, item });
  };

  enter(whole);
  sorted.forEach(enter);
  advance(end);
  return items;
}

/** Shares `total` among items in proportion, for data that is stored encoded: as base64, or inside gzip. */
export function scaleSizes(items: readonly SizeItem[], total: number): SizeItem[] {
  const sum = items.reduce((bytes, item) => bytes + item.bytes, 0);
  let [before, given] = [0, 0];
  return items.map((item) => {
    before += item.bytes;
    const bytes = Math.round((before / sum) * total) - given;
    given += bytes;
    return { ...item, bytes };
  });
}
