<script lang="ts">
  import { untrack } from 'svelte';
  import { isStep, runKey } from '../data/keys';
  import type { ScrollPosition } from '../ui/scroll-position.svelte';
  import type { ListHandle } from '../ui/list-handle';
  import VirtualList from '../ui/VirtualList.svelte';
  import { groupAt, type Layout } from './layout';
  import type { SheetData } from './sheet-data';
  import { cursorOf, moveCursor, selectedLines } from './cursor';
  import type { TableState } from './table-state.svelte';
  import TableHead from './TableHead.svelte';
  import TableLine from './TableLine.svelte';

  interface Props {
    label: string;
    layout: Layout;
    data: SheetData;
    view: TableState;
    position: ScrollPosition;
    /** Called when the user has finished moving the cursor. */
    onsettle: (passing?: boolean) => void;
    oncopy: () => void;
  }

  const { label, layout, data, view, position, onsettle, oncopy }: Props = $props();

  const SCROLLBAR = 12;
  const cursorId = $props.id();

  let list = $state<ListHandle>();
  let width = $state(0);
  let sight = $state.raw({ start: 0, end: 0 });
  let dragging = false;

  const { lines } = $derived(layout.arrangement);
  const cursor = $derived(cursorOf(view, layout));
  const selected = $derived(selectedLines(view, layout));
  /** A sheet can have hundreds of columns, so they too are made only when in sight. */
  const inSight = $derived(
    layout.groups.flatMap((group) => {
      const start = Math.max(0, Math.floor((position.left - group.left) / group.columnWidth));
      const end = Math.min(group.headings.length, Math.ceil((position.left + width - group.left) / group.columnWidth));
      return end > start ? [{ group, columns: Array.from({ length: end - start }, (_, i) => start + i) }] : [];
    }),
  );
  const cursorShown = $derived(
    !!cursor &&
      cursor.line >= sight.start &&
      cursor.line < sight.end &&
      (cursor.column < 0 || inSight.some(({ group, columns }) => columns.includes(cursor.column - group.first))),
  );

  $effect(() => {
    if (!view.reveal || !cursor || !list || width === 0) return;
    view.reveal = false;
    untrack(reveal);
  });

  export function focus(): void {
    list?.focus();
  }

  function reveal(): void {
    if (!cursor) return;
    list?.scrollToRow(cursor.line);
    const group = groupAt(layout, cursor.column);
    if (!group) return;
    const left = group.left + (cursor.column - group.first) * group.columnWidth;
    const least = left + group.columnWidth + layout.gutter + SCROLLBAR - width;
    position.left = Math.min(left, Math.max(position.left, least));
  }

  function moveTo(line: number, column: number, extend: boolean): void {
    moveCursor(view, layout, line, column, extend);
    reveal();
  }

  function keydown(event: KeyboardEvent): void {
    const { line = sight.start, column = -1 } = cursor ?? {};
    runKey(event, {
      ArrowLeft: () => moveTo(line, column - 1, false),
      ArrowRight: () => moveTo(line, column + 1, false),
      'Ctrl+ArrowLeft': () => moveTo(line, 0, false),
      'Ctrl+ArrowRight': () => moveTo(line, layout.columns - 1, false),
      'Ctrl+a': () => {
        moveCursor(view, layout, lines - 1, -1, false);
        moveCursor(view, layout, 0, -1, true);
      },
      'Ctrl+c': oncopy,
    });
  }

  function point(event: PointerEvent): void {
    const pressed = event.type === 'pointerdown' && event.button === 0;
    if (!(event.target instanceof HTMLElement) || !(pressed || dragging)) return;
    const line = event.target.closest<HTMLElement>('[data-line]')?.dataset.line;
    if (line === undefined) return;
    moveCursor(view, layout, Number(line), Number(event.target.dataset.column ?? -1), !pressed || event.shiftKey);
    dragging = true;
  }

  function release(): void {
    if (dragging) onsettle();
    dragging = false;
  }
</script>

<svelte:window onpointerup={release} />

<div class="view" bind:clientWidth={width}>
  <VirtualList
    recycle
    bind:this={list}
    role="grid"
    aria-label="Values of {label}"
    aria-rowcount={lines + 1}
    aria-multiselectable="true"
    aria-activedescendant={cursorShown ? cursorId : undefined}
    wide
    count={lines}
    rowHeight={20}
    {position}
    cursor={cursor?.line ?? sight.start - 1}
    onrange={(start: number, end: number) => (sight = { start, end })}
    onmove={(line: number, event: KeyboardEvent) => moveTo(line, cursor?.column ?? -1, event.shiftKey)}
    onkeydown={keydown}
    onkeyup={(event: KeyboardEvent) => onsettle(isStep(event))}
    onpointerdown={point}
    onpointerover={point}
  >
    {#snippet header()}<TableHead {layout} {inSight} />{/snippet}
    {#snippet row(line: number)}
      <TableLine
        {line}
        {layout}
        {inSight}
        {data}
        raw={view.raw}
        selected={!!selected && line >= selected.first && line <= selected.last}
        cursor={cursor?.line === line ? cursor.column : undefined}
        {cursorId}
      />
    {/snippet}
  </VirtualList>
</div>
