<script lang="ts">
  import { untrack } from 'svelte';
  import type { Address } from '../../main/asset/address';
  import { formatCount } from '../../main/common/text';
  import type { Direction, HexPage, HexPart } from '../../main/host/api/hex';
  import { followDrag, type Point } from '../data/drag';
  import { isStep, runKey } from '../data/keys';
  import type { Host } from '../session/host';
  import { PageCache } from '../ui/page-cache.svelte';
  import PaneState from '../ui/PaneState.svelte';
  import type { ListHandle } from '../ui/list-handle';
  import VirtualList from '../ui/VirtualList.svelte';
  import FileMap from './FileMap.svelte';
  import type { HexState } from './hex-state.svelte';
  import HexRow from './HexRow.svelte';
  import Legend from './Legend.svelte';

  interface Props {
    host: Host;
    part: HexPart;
    view: HexState;
    /** Called when the user has finished moving the range. */
    onsettle: (passing?: boolean) => void;
    /** Called to select what the byte under the cursor belongs to. */
    onowner: () => void;
    oncopy: (as: 'hex' | 'text') => void;
    onselect: (address: Address) => void;
    onmenu: (event: MouseEvent) => void;
  }

  const { host, part, view, onsettle, onowner, oncopy, onselect, onmenu }: Props = $props();

  const PAGE = 2048;
  /** What sixteen bytes take across, in pixels, without their offset. */
  const FULL_WIDTH = 452;
  const cursorId = $props.id();

  let list = $state<ListHandle>();
  let width = $state(0);
  let sight = $state.raw({ start: 0, end: 0 });

  let earlier: { id: string; pages: PageCache<HexPage> } | undefined;
  const pages = $derived.by(() => {
    // Read here, so that another Part or a reload starts afresh.
    const from = host;
    const { id } = part;
    const load = (page: number): Promise<HexPage> => from.hexPage(id, page * PAGE, PAGE);
    earlier = { id, pages: new PageCache(load, { earlier: earlier?.id === id ? earlier.pages : undefined }) };
    return earlier.pages;
  });
  const { columns, cursor } = $derived(view);
  const position = $derived(view.positionOf(part.id));
  const range = $derived(view.range?.part === part.id ? view.range : undefined);
  const digits = $derived(formatCount(part.size).length);
  const cursorRow = $derived(Math.floor(cursor / columns));
  const cursorShown = $derived(
    cursor < part.size && cursorRow >= sight.start && cursorRow < sight.end && !!pages.get(Math.floor(cursor / PAGE)),
  );
  /** Those round the cursor, so that the line does not come and go as the rows scroll. */
  const interleaved = $derived.by(() => {
    const regions = pages.get(Math.floor(cursor / PAGE))?.regions ?? [];
    const around = regions.filter(
      ({ stride, start, length }) => stride && Math.abs(start + length / 2 - cursor) < length / 2 + stride.step,
    );
    return around.sort((a, b) => a.start - b.start);
  });

  $effect(() => {
    // Bytes that cannot be read will never be shown, and the values at the cursor must not wait for them.
    // A host that a reload has closed is about to be replaced, and the jump is then still to be made.
    if (pages.error && !host.$closed && view.part === part.id) view.reveal = undefined;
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

  function resize(to: number): void {
    width = to;
    const fitting = width < FULL_WIDTH + 7 * digits ? 8 : 16;
    if (width === 0 || fitting === columns) return;
    // Rows of half the length show half as much, which may leave the cursor out.
    if (cursorShown) view.reveal = cursor;
    view.setColumns(fitting);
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
    const to = (offset: number) => () => moveTo(offset, event.shiftKey);
    runKey(event, {
      ArrowLeft: to(cursor - 1),
      ArrowRight: to(cursor + 1),
      Home: to(cursorRow * columns),
      End: to((cursorRow + 1) * columns - 1),
      'Ctrl+Home': to(0),
      'Ctrl+Shift+Home': to(0),
      'Ctrl+End': to(part.size - 1),
      'Ctrl+Shift+End': to(part.size - 1),
      '[': () => toBoundary(-1),
      ']': () => toBoundary(1),
      Enter: onowner,
      'Ctrl+a': () => {
        view.moveTo(part.size - 1);
        moveTo(0, true);
      },
      'Ctrl+c': () => oncopy('hex'),
      'Ctrl+Shift+c': () => oncopy('text'),
    });
  }

  /** Beside the bytes of a row, `orNearest` gives the first or the last of them. */
  function offsetAt({ x, y }: Point, orNearest = false): number | undefined {
    const target = document.elementFromPoint(x, y);
    const runs = [...(target?.closest('[role=row]')?.querySelectorAll('.hex [data-offset]') ?? [])];
    const nearest = runs.findLast((run) => run.getBoundingClientRect().left <= x) ?? runs[0];
    const run = target?.closest('[data-offset]') ?? (orNearest ? nearest : undefined);
    if (!(run instanceof HTMLElement)) return undefined;
    const { left, width } = run.getBoundingClientRect();
    const length = Number(run.dataset.length);
    return Number(run.dataset.offset) + Math.max(0, Math.min(length - 1, Math.floor(((x - left) / width) * length)));
  }

  function press(event: PointerEvent): void {
    const offset = offsetAt(event);
    if (offset === undefined) return;
    const isLit = !!range && offset >= range.start && offset < range.start + range.length;
    // A right click keeps a selection that it falls in, and its menu is then about that.
    if (event.button === 2 && !isLit) view.moveTo(offset);
    if (event.button !== 0) return;
    view.moveTo(offset, event.shiftKey);
    followDrag(event, {
      area: () => list?.rowArea(),
      onpoint(point) {
        const to = offsetAt(point, true) ?? cursor;
        if (to !== cursor) view.moveTo(to, true);
      },
      onbeyond: ({ y }) => list?.scrollBy(0, y),
      onend: onsettle,
    });
  }
</script>

<div class="view" bind:clientWidth={null, resize}>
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
      onpointerdown={press}
      oncontextmenu={onmenu}
      ondblclick={onowner}
    >
      {#snippet row(index: number, isTop: boolean)}
        {const start = $derived(index * columns)}
        {const page = $derived(pages.get(Math.floor(start / PAGE)))}
        <HexRow {start} {columns} {digits} {page} within={start % PAGE} {range} {cursor} {cursorId} {isTop} />
      {/snippet}
    </VirtualList>
    {#if interleaved.length > 1}<Legend regions={interleaved} {onselect} />{/if}
  {/if}
</div>
