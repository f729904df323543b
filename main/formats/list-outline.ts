import type { Outline, OutlineRow } from '../asset/outline';
import type { Part } from '../asset/part';
import { formatBytes } from '../asset/text';

export function rowMatches(row: OutlineRow, text: string): boolean {
  return `${row.label} ${row.summary ?? ''}`.toLowerCase().includes(text.toLowerCase());
}

/** The Files tab of an asset whose Parts are all known. */
export function filesOutline(parts: readonly Part[]): Outline {
  const toRow = ({ id, name, source }: Part): OutlineRow => ({
    id,
    label: name,
    summary: formatBytes(source.size),
    childCount: 0,
    address: { kind: 'bytes', part: id, start: 0, length: 0 },
  });
  return {
    id: 'files',
    title: 'Files',
    rootCount: () => Promise.resolve(parts.length),
    rows: (_parent, start, count) => Promise.resolve(parts.slice(start, start + count).map(toRow)),
    reveal: ({ bytes }) =>
      Promise.resolve(parts.flatMap(({ id }, index) => (id === bytes?.part ? [{ id, index, childCount: 0 }] : []))),
    search: (text, limit) =>
      Promise.resolve(
        parts
          .map(toRow)
          .filter((row) => rowMatches(row, text))
          .slice(0, limit),
      ),
  };
}
