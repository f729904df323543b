import type { Region } from '../../main/asset/part';

export const kindColor = ({ kind }: Pick<Region, 'kind'>): string => `var(--kind-${kind})`;

/** 0, 1 or 2. Neighbours and interleaved attributes usually have consecutive indices, and so get different shades. */
export function shadeOf({ address, label }: Region): number {
  const name = address?.kind === 'json' ? address.pointer : label;
  return Number(/(\d{1,9})\D*$/.exec(name)?.[1] ?? 0) % 3;
}
