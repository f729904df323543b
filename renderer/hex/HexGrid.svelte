<script lang="ts">
  import { untrack } from 'svelte';
  import type { Direction, HexPart } from '../../main/host/api/hex';
  import { isStep, runKey } from '../data/keys';
  import type { Host } from '../session/host';
  import { PageCache } from '../ui/page-cache.svelte';
  import PaneState from '../ui/PaneState.svelte';
  import type { ListHandle } from '../ui/list-handle';
  import VirtualList from '../ui/VirtualList.svelte';
  import FileMap from './FileMap.svelte';
  import type { HexState } from './hex-state.svelte';
  import HexRow from './HexRow.svelte';

  interface Props {
    host: Host;
    part: HexPart;
    view: HexState;
    /** Called when the user has finished moving the range. */
    onsettle: (passing?: boolean) => void;
    /** Called to select what the byte under the cursor belongs to. */
    onowner: () => void;
    oncopy: (as: 'hex' | 'text') => void;
  }

  const { host, part, view, onsettle, onowner, oncopy }: Props = $props();

  const PAGE = 2048;
  /** What sixteen bytes take across, in pixels. */
  const FULL_WIDTH = 510;
  const cursorId = $props.id();

  let list = $state<ListHandle>();
  let width = $state(0);
  let sight = $state.raw({ start: 0, end: 0 });
  let dragging = false;

  const pages = $derived.by(() => {
    // Read here, so that another Part or a reload starts afresh.
    const [from, { id }] = [host, part];
    return new PageCache((page: number) => from.hexPage(id, page * PAGE, PAGE));
  });
  const { columns, cursor } = $derived(view);
  const position = $derived(view.positionOf(part.id));
  const range = $derived(view.range?.part === part.id ? view.range : undefined);
  const digits = $derived(Math.max(8, part.size.toString(16).length));
  const cursorRow = $derived(Math.floor(cursor / columns));
  const topRow = $derived(position.top - sight.start > 0.3 ? sight.start + 1 : sight.start);
  const cursorShown = $derived(
    cursor < part.size && cursorRow >= sight.start && cursorRow < sight.end && !!pages.get(Math.floor(cursor / PAGE)),
  );

  $effect(() => {
    const fitting = width < FULL_WIDTH ? 8 : 16;
    if (width > 0) untrack(() => view.setColumns(fitting));
  });

  $effect(() => {
    const offset = view.reveal;
    if (offset === undefined || view.part !== part.id || !list || width === 0) return;
    // The rows in sight stay until the new ones have come, so that a jump is painted once and never blank.
    const reach = untrack(() => Math.min(PAGE / 2, (sight.end - sight.start) * columns));
    const around = [Math.max(0, offset - reach), offset + reach].map((at) => pages.get(Math.floor(at / PAGE)));
    if (around.includes(undefined)) return;
    view.reveal = undefined;
    untrack(() => {
      // The start of what is lit matters most, and then as much of the rest as is a value or two.
      list?.scrollToRow(Math.floor(Math.min(part.size - 1, offset + Math.min(range?.length ?? 1, 16) - 1) / columns));
      list?.scrollToRow(Math.floor(offset / columns));
    });
  });

  export function focus(): void {
    list?.focus();
  }

  function moveTo(offset: number, extend = false): void {
    view.moveTo(Math.max(0, Math.min(part.size - 1, offset)), extend);
    list?.scrollToRow(Math.floor(view.cursor / columns));
  }

  async function toBoundary(direction: Direction): Promise<void> {
    const offset = await host.hexBoundary(part.id, cursor, direction);
    if (offset === undefined) return;
    moveTo(offset);
    onsettle();
  }

  function keydown(event: KeyboardEvent): void {
    const [first, last] = [() => moveTo(0, event.shiftKey), () => moveTo(part.size - 1, event.shiftKey)];
    runKey(event, {
      ArrowLeft: () => moveTo(cursor - 1, event.shiftKey),
      ArrowRight: () => moveTo(cursor + 1, event.shiftKey),
      Home: first,
      End: last,
      'Ctrl+Home': first,
      'Ctrl+End': last,
      '[': () => toBoundary(-1),
      ']': () => toBoundary(1),
      Enter: onowner,
      'Ctrl+a': () => {
        view.moveTo(part.size - 1);
        view.moveTo(0, true);
      },
      'Ctrl+c': () => oncopy('hex'),
      'Ctrl+Shift+c': () => oncopy('text'),
    });
  }

  function offsetAt({ target, offsetX }: PointerEvent): number | undefined {
    if (!(target instanceof HTMLElement) || target.dataset.offset === undefined) return undefined;
    const length = Number(target.dataset.length);
    const within = Math.floor((offsetX / target.offsetWidth) * length);
    return Number(target.dataset.offset) + Math.max(0, Math.min(length - 1, within));
  }

  function point(event: PointerEvent): void {
    const pressed = event.type === 'pointerdown' && event.button === 0;
    const offset = pressed || dragging ? offsetAt(event) : undefined;
    if (offset === undefined || (!pressed && offset === cursor)) return;
    view.moveTo(offset, !pressed || event.shiftKey);
    dragging = true;
  }

  /** A drag that leaves by the top or the bottom scrolls on. */
  function leave(event: PointerEvent): void {
    const box = document.getElementById(cursorId)?.closest('[role=grid]')?.getBoundingClientRect();
    if (!dragging || !box || (event.clientY >= box.top && event.clientY <= box.bottom)) return;
    moveTo(cursor + Math.sign(event.clientY - box.top) * columns, true);
  }

  function release(): void {
    if (dragging) onsettle();
    dragging = false;
  }
</script>

<svelte:window onpointerup={release} onpointermove={leave} />

<div class="view" bind:clientWidth={width}>
  <FileMap
    {host}
    {part}
    {range}
    inSight={{ start: sight.start * columns, length: (sight.end - sight.start) * columns }}
    onseek={(offset: number) =>
      (position.top = Math.max(0, Math.floor(offset / columns - (sight.end - sight.start) / 3)))}
  />
  {#if pages.error}
    <PaneState state="failed" message={pages.error} />
  {:else}
    <VirtualList
      bind:this={list}
      role="grid"
      aria-label="Bytes"
      aria-multiselectable="true"
      aria-activedescendant={cursorShown ? cursorId : undefined}
      count={Math.ceil(part.size / columns)}
      rowHeight={18}
      recycle
      {position}
      cursor={cursorRow}
      onrange={(start: number, end: number) => (sight = { start, end })}
      onmove={(row: number, event: KeyboardEvent) => moveTo(row * columns + (cursor % columns), event.shiftKey)}
      onkeydown={keydown}
      onkeyup={(event: KeyboardEvent) => onsettle(isStep(event))}
      onpointerdown={point}
      onpointermove={point}
      ondblclick={onowner}
    >
      {#snippet row(index: number)}
        {const start = $derived(index * columns)}
        {const page = $derived(pages.get(Math.floor(start / PAGE)))}
        <HexRow
          {start}
          {columns}
          {digits}
          {page}
          within={start % PAGE}
          {range}
          {cursor}
          {cursorId}
          isTop={index === topRow}
        />
      {/snippet}
    </VirtualList>
  {/if}
</div>
