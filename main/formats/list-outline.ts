import type { Selection } from '../asset/address';
import type { Outline, OutlineRow } from '../asset/outline';

export function rowMatches(row: OutlineRow, text: string): boolean {
  return `${row.label} ${row.summary ?? ''}`.toLowerCase().includes(text.toLowerCase());
}

/** An outline with one level. */
export function listOutline(
  id: string,
  title: string,
  rows: () => OutlineRow[],
  shows: (row: OutlineRow, selection: Selection) => boolean,
): Outline {
  return {
    id,
    title,
    rootCount: () => Promise.resolve(rows().length),
    rows: (_parent, start, count) => Promise.resolve(rows().slice(start, start + count)),
    reveal(selection) {
      const index = rows().findIndex((row) => shows(row, selection));
      const row = rows()[index];
      return Promise.resolve(row ? [{ id: row.id, index, childCount: 0 }] : []);
    },
    search: (text, limit) =>
      Promise.resolve(
        rows()
          .filter((row) => rowMatches(row, text))
          .slice(0, limit),
      ),
  };
}
