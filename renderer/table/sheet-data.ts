import { formatValue } from '../../main/asset/cell-text';
import { memoize } from '../../main/common/lazy';
import type { ShownLines, ShownSheet } from '../../main/host/api/table';
import type { Host } from '../session/host';
import { PageCache } from '../ui/page-cache.svelte';
import type { Group, Layout } from './layout';
import type { LineList } from './line-list';
import type { Marks } from './table-state.svelte';

const PAGE = 128;

export interface Value {
  text: string;
  /** What the value stands for, such as a joint's name. */
  note?: string;
  /** NaN or infinite. */
  abnormal: boolean;
  override: boolean;
  marked: boolean;
}

interface Page extends ShownLines {
  marked?: boolean[];
}

/** A flag for each value of some lines. Marks are asked for by blocks of rows, since sorted lines lie far apart. */
function marksOn({ id, info, arrangement }: Group, lines: number[], marks: Marks): Promise<boolean[]> {
  const block = memoize((index: number) => marks(id, index * PAGE, PAGE).catch(() => undefined));
  const cells = lines.flatMap((line) => arrangement.headings.map((_, column) => arrangement.cellAt(line, column)));
  return Promise.all(
    cells.map(async ({ row, column }) => {
      const flags = await block(Math.floor(row / PAGE));
      return Boolean(flags?.[(row % PAGE) * info.columns.length + column]);
    }),
  );
}

/** The values of a sheet's tables, fetched a page at a time as they are looked at. */
export class SheetData {
  private readonly pages: PageCache<Page[]>;

  /** Where `earlier` has the same lines of the same sheet from before an edit, they are shown until the new ones come. */
  constructor(
    host: Host,
    private readonly shown: ShownSheet,
    private readonly layout: Layout,
    private readonly list: LineList,
    marks?: Marks,
    earlier?: SheetData,
  ) {
    const load = async (page: number): Promise<Page[]> => {
      const length = Math.min(PAGE, list.length - page * PAGE);
      const lines = Array.from({ length }, (_, i) => list.lineAt(page * PAGE + i));
      const [tables, marked] = await Promise.all([
        host.tableLines(shown, lines),
        marks && Promise.all(layout.groups.map((group) => marksOn(group, lines, marks))),
      ]);
      return tables.map((table, i) => ({ ...table, marked: marked?.[i] }));
    };
    const isAlike =
      earlier && earlier.list.order === list.order && JSON.stringify(earlier.shown) === JSON.stringify(shown);
    this.pages = new PageCache(load, { earlier: isAlike ? earlier.pages : undefined });
  }

  /** Nothing while it loads, or past the end of the table. `column` counts within the group. */
  get(group: Group, slot: number, column: number): Value | { error: string } | undefined {
    const { row } = group.arrangement.cellAt(this.list.lineAt(slot), column);
    if (row >= group.info.rows) return undefined;
    const page = this.pages.get(Math.floor(slot / PAGE))?.[this.layout.groups.indexOf(group)];
    const at = (slot % PAGE) * group.arrangement.headings.length + column;
    const value = page?.values[at];
    if (!page || value === undefined) {
      const error = page?.error ?? this.pages.error;
      return error === undefined ? undefined : { error };
    }
    return {
      text: value === null ? 'null' : formatValue(value, group.info.type),
      note: page.notes?.[at],
      abnormal: typeof value === 'number' && !Number.isFinite(value),
      override: page.overrides.includes(row),
      marked: page.marked?.[at] ?? false,
    };
  }
}
