import type { Region } from './part';
import { lowerBound } from './search';

export function covers(region: Region, offset: number): boolean {
  const within = offset - region.start;
  return within >= 0 && within < region.length && (!region.stride || within % region.stride.step < region.stride.size);
}

/** Finds the regions over a byte range among hundreds of thousands. */
export class RegionIndex {
  /** Regions of about one length share a list, so a search only looks one length back. */
  private readonly lists = new Map<number, { region: Region; order: number }[]>();

  constructor(readonly all: readonly Region[]) {
    for (const [order, region] of all.entries()) {
      if (region.length <= 0) continue;
      const reach = 2 ** Math.ceil(Math.log2(region.length));
      if (!this.lists.get(reach)?.push({ region, order })) this.lists.set(reach, [{ region, order }]);
    }
    for (const list of this.lists.values()) list.sort((a, b) => a.region.start - b.region.start);
  }

  /** Outermost first. */
  overlapping(start: number, end: number): Region[] {
    const found = [...this.lists].flatMap(([reach, list]) => {
      const from = (offset: number): number => lowerBound(list.length, (i) => (list[i]?.region.start ?? 0) < offset);
      return list.slice(from(start - reach), from(end)).filter(({ region }) => region.start + region.length > start);
    });
    return found.sort((a, b) => b.region.length - a.region.length || a.order - b.order).map(({ region }) => region);
  }

  /** Outermost first, so the last one owns the byte. */
  at(offset: number): Region[] {
    return this.overlapping(offset, offset + 1).filter((region) => covers(region, offset));
  }
}

type Span = Pick<Region, 'start' | 'length'>;

/** The stretches of `whole` that no span touches. */
export function gapsBetween(spans: readonly Span[], whole: Span): Span[] {
  const gaps: Span[] = [];
  const end = whole.start + whole.length;
  let reached = whole.start;
  for (const { start, length } of [...spans.toSorted((a, b) => a.start - b.start), { start: end, length: 0 }]) {
    if (Math.min(start, end) > reached) gaps.push({ start: reached, length: Math.min(start, end) - reached });
    reached = Math.max(reached, start + length);
  }
  return gaps;
}
