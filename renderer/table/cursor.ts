import { groupAt, type Layout } from './layout';
import type { TableState } from './table-state.svelte';

/** Where the selected cell is on screen. Column -1 stands for the line as a whole. */
export function cursorOf({ cell, place }: TableState, layout: Layout): { line: number; column: number } | undefined {
  const group = layout.groups.find(({ info }) => info.id === cell?.table);
  if (!cell || !group) return undefined;
  if (place) return place;
  const { line, column } = layout.arrangement.placeOf(cell.row, cell.column ?? 0);
  // One index is a whole row of its table, but only a part of its line.
  const whole = cell.column === undefined && group.headings.length <= group.info.columns.length;
  return line < layout.arrangement.lines ? { line, column: whole ? -1 : group.first + column } : undefined;
}

export function selectedLines(view: TableState, layout: Layout): { first: number; last: number } | undefined {
  const cursor = cursorOf(view, layout);
  if (!cursor) return undefined;
  const { linesPerItem } = layout.arrangement;
  const items = [cursor.line, view.anchor ?? cursor.line].map((line) => Math.floor(line / linesPerItem));
  return { first: Math.min(...items) * linesPerItem, last: (Math.max(...items) + 1) * linesPerItem - 1 };
}

/** The rows that the selected lines show. `end` is exclusive. */
export function selectedRows(view: TableState, layout: Layout): { start: number; end: number } | undefined {
  const lines = selectedLines(view, layout);
  if (!lines) return undefined;
  const { arrangement } = layout;
  const rows = [lines.first, lines.last].flatMap((line) =>
    (arrangement.headings ?? ['']).map((_, column) => arrangement.cellAt(line, column).row),
  );
  return { start: Math.min(...rows), end: Math.max(...rows) + 1 };
}

export function moveCursor(view: TableState, layout: Layout, line: number, column: number, extend: boolean): void {
  const place = { line, column: Math.max(-1, Math.min(layout.columns - 1, column)) };
  const group =
    groupAt(layout, place.column) ?? layout.groups.find(({ info }) => info.id === view.cell?.table) ?? layout.groups[0];
  if (!group) return;
  const cell = layout.arrangement.cellAt(line, Math.max(0, place.column - group.first));
  view.anchor = extend ? (view.anchor ?? cursorOf(view, layout)?.line) : undefined;
  view.cell = { table: group.info.id, ...(place.column < 0 ? { row: cell.row } : cell) };
  view.place = place;
  view.unsent = true;
}
