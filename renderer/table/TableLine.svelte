<script lang="ts">
  import type { Rectangle } from './cursor';
  import type { Group, Layout } from './layout';
  import type { SheetData } from './sheet-data';
  import TableCell from './TableCell.svelte';
  import type { WrongCellIndex } from './wrong-cells';

  interface Props {
    /** Its place on screen, and its number before any sorting. */
    index: number;
    line: number;
    layout: Layout;
    /** The columns of each group that are in sight. */
    inSight: { group: Group; columns: number[] }[];
    data: SheetData;
    wrong: WrongCellIndex;
    selected: boolean;
    /** Where the line is part of a selected rectangle. */
    selectedColumns: Rectangle['columns'] | undefined;
    /** The column of the sheet that holds the cursor, if this line does; -1 for the line as a whole. */
    cursor: number | undefined;
    cursorId: string;
  }

  const {
    index: slot,
    line,
    layout,
    inSight,
    data,
    wrong,
    selected,
    selectedColumns,
    cursor,
    cursorId,
  }: Props = $props();

  const { linesPerItem } = $derived(layout);
  const isPartly = $derived(!!selectedColumns && selectedColumns.end - selectedColumns.start < layout.columns);

  function isWithin(column: number | undefined, { start, end }: Rectangle['columns']): boolean {
    return column !== undefined && column >= start && column < end;
  }
</script>

<div
  role="row"
  class={['line', { selected: selected && !isPartly, last: linesPerItem > 1 && (line + 1) % linesPerItem === 0 }]}
  aria-rowindex={slot + 2}
  aria-selected={selected}
  data-line={slot}
  style:width="{layout.gutter + layout.width}px"
>
  <span role="rowheader" id={cursor === -1 ? cursorId : undefined} data-column="-1" style:width="{layout.gutter}px">
    {line % linesPerItem === 0 ? line / linesPerItem : ''}
  </span>
  {#each inSight as { group, columns } (group.first)}
    {const head = $derived(data.get(group, slot, 0))}
    {const hasFailed = $derived(head !== undefined && 'error' in head)}
    {#each hasFailed ? [0] : columns as column (column)}
      {const start = $derived(group.first + column)}
      {const span = $derived(hasFailed ? group.arrangement.headings.length : 1)}
      <TableCell
        {group}
        {column}
        left={layout.gutter + group.left + column * group.columnWidth}
        width={span * group.columnWidth}
        value={data.get(group, slot, column)}
        problems={wrong.at(group.id, group.arrangement.cellAt(line, column))}
        selected={!!selectedColumns && isWithin(start, selectedColumns)}
        cursorId={isWithin(cursor, { start, end: start + span }) ? cursorId : undefined}
      />
    {/each}
  {/each}
</div>

<style>
  .line {
    position: relative;
    min-width: 100%;
    height: 100%;
    background: var(--bg);
    font-family: var(--font-mono);
    font-size: var(--text-small);
    cursor: default;
    user-select: none;
  }

  .line:hover {
    background: var(--bg-hover);
  }

  .line.selected {
    background: var(--bg-selected);
  }

  .last > :global(span) {
    border-bottom: 1px solid var(--border);
  }

  [role='rowheader'] {
    position: sticky;
    left: 0;
    z-index: 1;
    display: block;
    height: 100%;
    padding: 0 6px;
    background: inherit;
    box-shadow: 1px 0 var(--border);
    color: var(--text-muted);
    text-align: right;
  }
</style>
