<!-- @component One sheet whose tables are known, with its tools. Children go at the start of the toolbar. -->
<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import Grid3x3 from '@lucide/svelte/icons/grid-3x3';
  import Sigma from '@lucide/svelte/icons/sigma';
  import { untrack, type Snippet } from 'svelte';
  import type { CellRef, Sheet } from '../../main/asset/address';
  import type { CellPlace } from '../../main/asset/table';
  import { plural } from '../../main/common/text';
  import { groupedArrangement } from '../../main/gltf/arrangement';
  import { provideCommands } from '../commands/commands';
  import { showMenuFor } from '../commands/menu.svelte';
  import { toast } from '../commands/toast.svelte';
  import type { Activity } from '../data/activity.svelte';
  import GoToField from '../data/GoToField.svelte';
  import { runKey } from '../data/keys';
  import { validationOf } from '../problems/validation.svelte';
  import type { Host } from '../session/host';
  import type { Session } from '../session/session.svelte';
  import { chordLabel, isTyping } from '../ui/chords';
  import IconButton from '../ui/IconButton.svelte';
  import PaneState from '../ui/PaneState.svelte';
  import { request } from '../ui/request.svelte';
  import type { ScrollPosition } from '../ui/scroll-position.svelte';
  import Select from '../ui/Select.svelte';
  import Toolbar from '../ui/Toolbar.svelte';
  import { Cursor } from './cursor';
  import { layoutOf, nameOfColumn, type KnownTable } from './layout';
  import { LineList } from './line-list';
  import { Ordering } from './ordering.svelte';
  import { SheetActions } from './sheet-actions';
  import { SheetData } from './sheet-data';
  import SheetStatus from './SheetStatus.svelte';
  import Statistics from './Statistics.svelte';
  import { sheetKey, type Marks, type Spot, type TableState } from './table-state.svelte';
  import TableGrid from './TableGrid.svelte';
  import { WrongCellIndex } from './wrong-cells';

  interface Props {
    session: Session;
    host: Host;
    sheet: Sheet;
    tables: KnownTable[];
    /** The view has moved on to another sheet, and this one stays only until that has come. */
    isStale: boolean;
    view: TableState;
    activity: Activity;
    marks?: Marks;
    position?: ScrollPosition;
    children: Snippet;
  }

  const { session, host, sheet, tables, isStale, view, activity, marks, position, children }: Props = $props();

  /** In pixels, with the scrollbar beside them. */
  const STATISTICS_WIDTH = 220;
  const VALUE_MODES = [
    { value: false, label: 'Normalised' },
    { value: true, label: 'Stored' },
  ];

  let grid = $state<Pick<HTMLElement, 'focus'>>();
  let goToField = $state<Pick<HTMLElement, 'focus'>>();
  let width = $state(0);
  let filterField = $state<HTMLInputElement>();

  const group = $derived(groupedArrangement(tables.map(({ info }) => info)));
  /** Sorting would scatter the lines of a matrix, so each then has one line. */
  const mustBeFlat = $derived(group !== undefined && group.linesPerItem > 1 && Boolean(view.sort ?? view.filter));
  const grouped = $derived(view.grouped.value && !mustBeFlat);
  const raw = $derived(view.raw.value);
  const shown = $derived({ sheet, grouped, raw });
  const layout = $derived(layoutOf(tables, grouped, raw));
  const ordering = new Ordering(() => ({ host, shown, view }));
  const order = $derived(ordering.applied?.lines);
  const list = $derived(new LineList(layout.lines, order));
  const cursor = $derived(new Cursor(view, layout, list));
  let lastData: SheetData | undefined;
  const data = $derived.by(() => (lastData = new SheetData(host, shown, layout, list, marks, lastData)));
  const actions = $derived(new SheetActions(host, shown, cursor, view, activity));
  const scroll = $derived(position ?? view.positionOf(layout.noun + sheetKey(sheet)));

  const found = request(() => {
    const isDone = validationOf(session).status === 'done';
    return isDone && !host.$closed ? host.validationCells(sheet.tables.map(({ id }) => id)) : undefined;
  });
  const wrong = $derived(new WrongCellIndex(found.loading ? undefined : found.value, layout, list));

  const current = $derived(tables.find(({ id }) => id === view.cell?.table) ?? tables[0]);
  const leavesRoom = $derived(layout.gutter + layout.width + STATISTICS_WIDTH <= width);
  const statistics = $derived(view.showStatistics[leavesRoom ? 'narrow' : 'wide']);
  const size = $derived(
    layout.noun === 'key'
      ? plural(layout.lines, 'key')
      : plural(Math.max(...tables.map(({ info }) => info.rows)), 'row'),
  );

  // Another order starts at its top, since that is what sorting is for. The file's own order goes back to the selection.
  let shownOrder: Uint32Array | undefined;
  $effect.pre(() => {
    if (order === shownOrder) return;
    shownOrder = order;
    untrack(() => {
      view.setCell(view.cell, !order);
      if (order) scroll.top = 0;
    });
  });

  provideCommands(() => [
    ...actions.columnCommands(cursor.spot?.column ?? -1),
    ...actions.rectangleCommands(),
    { label: 'Table: Next problem', disabled: !wrong.count, run: () => stepToWrong(1) },
    { label: 'Table: Previous problem', disabled: !wrong.count, run: () => stepToWrong(-1) },
  ]);

  function settle(passing = false): void {
    if (!view.unsent || !view.cell) return;
    view.unsent = false;
    activity.dismiss();
    void session.select({ kind: 'cell', ...view.cell }, 'table', passing);
  }

  function jumpTo({ slot, column }: Spot): void {
    cursor.moveTo(slot, column);
    view.reveal = true;
    grid?.focus();
  }

  function goTo(item: number): void {
    const slot = list.slotOf(item * layout.linesPerItem);
    if (slot === undefined) activity.refuse(`The filter hides that ${layout.noun}.`);
    else jumpTo({ slot, column: cursor.spot?.column ?? -1 });
  }

  function stepToWrong(direction: number): void {
    const spot = wrong.next(cursor.spot, direction);
    if (spot) jumpTo(spot);
    settle(true);
  }

  function selectFigure(place: CellPlace): void {
    const cell: CellRef = { table: current?.id ?? '', ...place };
    view.setCell(cell);
    void session.select({ kind: 'cell', ...cell }, 'table');
  }

  /** A right click outside the selected cells selects, as in a spreadsheet. On a heading there is no slot. */
  function contextMenu(event: MouseEvent, column: number, slot?: number): void {
    if (slot !== undefined && !cursor.contains({ slot, column })) cursor.moveTo(slot, column);
    settle();
    const cell = slot === undefined ? undefined : cursor.cellAt({ slot, column });
    const address = cell && { kind: 'cell' as const, ...cell };
    void showMenuFor(event, session, address, actions.columnCommands(column), actions.rectangleCommands());
  }

  function keydown(event: KeyboardEvent): void {
    const inFilter = event.target === filterField;
    runKey(event, {
      'Ctrl+g': () => goToField?.focus(),
      'Ctrl+f': () => filterField?.select(),
      F8: () => stepToWrong(event.shiftKey ? -1 : 1),
      Enter: inFilter ? () => grid?.focus() : undefined,
      Escape: escapeAction(event),
    });
  }

  /** With nothing here to stop or leave, Escape is left to clear the selection. */
  function escapeAction(event: KeyboardEvent): (() => void) | undefined {
    if (ordering.progress !== undefined) return () => ordering.cancel();
    if (!isTyping(event)) return undefined;
    return () => {
      if (event.target === filterField) view.filter = '';
      grid?.focus();
    };
  }
</script>

<div class="view" role="presentation" bind:clientWidth={width} onkeydown={keydown}>
  <Toolbar label="Table tools">
    <div class="title">
      {@render children()}
      <span class="size muted">{size}</span>
    </div>
    {#if tables.some(({ info }) => info.normalized)}
      <Select label="Values" options={VALUE_MODES} bind:value={view.raw.value} />
    {/if}
    <input
      bind:this={filterField}
      bind:value={view.filter}
      aria-label="Filter the rows"
      aria-invalid={Boolean(ordering.error && view.filter)}
      placeholder="Filter"
      title="A value, NaN, or conditions such as {nameOfColumn(layout, 0)} > 0.5, joined by and or or ({chordLabel(
        'Mod+F',
      )})"
      spellcheck="false"
    />
    <GoToField
      bind:this={goToField}
      label="Go to {layout.noun}"
      count={layout.lines / layout.linesPerItem}
      ongo={goTo}
      onrefuse={(reason: string) => activity.refuse(reason)}
    />
    {#if group}
      <IconButton
        icon={Grid3x3}
        label="Group by {group.noun}"
        pressed={grouped}
        onclick={() => {
          view.grouped.value = !grouped;
          view.clearOrder();
          view.setCell(view.cell);
        }}
      />
    {/if}
    <IconButton
      icon={Sigma}
      label="Column statistics"
      pressed={statistics.value}
      onclick={() => (statistics.value = !statistics.value)}
    />
    <IconButton
      icon={Download}
      label="Export CSV"
      disabled={!!activity.running}
      onclick={() => toast.report(() => actions.export())}
    />
  </Toolbar>
  {#if list.length === 0}
    <PaneState state="empty" message={layout.lines ? 'No row matches the filter.' : 'This table has no rows.'} />
  {:else}
    <div class="body">
      <TableGrid
        bind:this={grid}
        label={sheet.title}
        {cursor}
        {data}
        {wrong}
        {view}
        {actions}
        sort={ordering.applied?.sort}
        mayReveal={!isStale}
        position={scroll}
        onsettle={settle}
        onmenu={contextMenu}
      />
      {#if statistics.value && current && current.info.type !== 'string'}
        <Statistics {host} info={current.info} label={current.label} {raw} onselect={selectFigure} />
      {/if}
    </div>
  {/if}
  <SheetStatus {view} {cursor} {ordering} {wrong} onstep={stepToWrong} />
</div>

<style>
  .title {
    display: flex;
    flex: 3 1 180px;
    align-items: center;
    gap: var(--space-2);
    width: 180px;
  }

  .size {
    flex: none;
  }

  input {
    flex: 1 1 56px;
    width: 56px;
    max-width: 240px;
  }

  input:is(:focus, :not(:placeholder-shown)) {
    flex-grow: 6;
  }

  .body {
    display: flex;
    flex: 1;
    min-height: 0;
  }
</style>
