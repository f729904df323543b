<script lang="ts">
  import Binary from '@lucide/svelte/icons/binary';
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import ChevronUp from '@lucide/svelte/icons/chevron-up';
  import { onDestroy } from 'svelte';
  import type { Address, ByteRange } from '../../main/asset/address';
  import { FILE_PART, type PartInfo } from '../../main/asset/part';
  import { printable, shorten } from '../../main/common/text';
  import type { Direction } from '../../main/host/api/hex';
  import { showMenuFor } from '../commands/menu.svelte';
  import { copyBytes } from '../commands/selection-commands';
  import { Activity } from '../data/activity.svelte';
  import ActivityBar from '../data/ActivityBar.svelte';
  import { follow } from '../data/follow.svelte';
  import GoToField from '../data/GoToField.svelte';
  import { runKey } from '../data/keys';
  import type { Session } from '../session/session.svelte';
  import { chordLabel, isTyping } from '../ui/chords';
  import IconButton from '../ui/IconButton.svelte';
  import PaneState from '../ui/PaneState.svelte';
  import { request } from '../ui/request.svelte';
  import Select from '../ui/Select.svelte';
  import Toolbar from '../ui/Toolbar.svelte';
  import { QUERY_KINDS } from './bytes';
  import CursorFacts from './CursorFacts.svelte';
  import { Finder } from './finder';
  import { HexState } from './hex-state.svelte';
  import HexGrid from './HexGrid.svelte';

  const { session }: { session: Session } = $props();

  /** The rest are reached by selecting what they hold. */
  const MOST_LISTED_PARTS = 500;
  const KINDS = QUERY_KINDS.map((value) => ({ value, label: value }));

  const activity = new Activity();
  const view = $derived(session.keep('hex', () => new HexState()));
  const host = $derived(session.connection?.host);
  const parts = request(() => host?.hexParts());
  const shown = request(() => {
    const from = host;
    const id = view.part;
    return from && session.afterPicture.then(async () => ({ host: from, part: await from.hexPart(id) }));
  });
  const part = $derived(shown.value?.part);
  const finder = $derived(host && new Finder(host, activity));
  const partOptions = $derived.by(() => {
    const listed = parts.value?.slice(0, MOST_LISTED_PARTS) ?? [];
    const all: PartInfo[] = !part || listed.some(({ id }) => id === part.id) ? listed : [...listed, part];
    return all.map(({ id, name, origin }) => ({
      value: id,
      label: shorten(printable(name), 80) + (origin === 'file' ? '' : ` (${origin})`),
    }));
  });

  let grid = $state<Pick<HTMLElement, 'focus'>>();
  let goToField = $state<Pick<HTMLElement, 'focus'>>();
  let findField = $state<HTMLInputElement>();

  follow(
    () => session,
    'hex',
    (selection, origin) => {
      if (origin !== 'hex') activity.cancel();
      view.follow(selection?.bytes, origin);
    },
  );

  onDestroy(() => activity.cancel());

  function settle(passing = false): void {
    if (!view.unsent || !view.range) return;
    view.unsent = false;
    activity.dismiss();
    void session.select({ kind: 'bytes', ...view.range }, 'hex', passing);
  }

  function jumpTo(bytes: ByteRange): void {
    view.show(bytes);
    view.unsent = true;
  }

  async function selectOwner(): Promise<void> {
    const owner = (await host?.hexRegionsAt(view.part, view.cursor))?.at(-1);
    if (!owner) return;
    await session.select(
      owner.address ?? { kind: 'bytes', part: view.part, start: owner.start, length: owner.length },
      'hex',
    );
  }

  function choosePart(id: string): void {
    // A search of a Part that is no longer shown is of no use.
    activity.cancel();
    view.choosePart(id);
  }

  function find(direction: Direction): void {
    if (!part || !view.query) return;
    void finder?.find({
      part,
      query: { text: view.query, kind: view.queryKind.value },
      from: view.readFrom + (direction > 0 && view.lit ? 1 : 0),
      direction,
      onmatch(range) {
        jumpTo(range);
        settle(true);
      },
    });
  }

  function copy(as: 'hex' | 'text'): Promise<void> {
    return activity.run(async () => host && view.lit && copyBytes(host, view.lit, as));
  }

  function contextMenu(event: MouseEvent): void {
    const address: Address | undefined = view.lit && { kind: 'bytes', ...view.lit };
    settle();
    void showMenuFor(event, session, address, [
      { label: 'Select what owns the byte', keys: 'Enter', run: selectOwner },
    ]);
  }

  function escape(): void {
    activity.cancel();
    grid?.focus();
  }

  function keydown(event: KeyboardEvent): void {
    const again = (): void => find(event.shiftKey ? -1 : 1);
    runKey(event, {
      'Ctrl+g': () => goToField?.focus(),
      'Ctrl+f': () => findField?.select(),
      F3: again,
      Enter: event.target === findField ? again : undefined,
      // With nothing here to stop or leave, Escape is left to clear the selection.
      Escape: activity.text || isTyping(event) ? escape : undefined,
    });
  }
</script>

<div class="view hex-view" role="presentation" onkeydown={keydown}>
  <Toolbar label="Hex tools">
    {#if partOptions.length > 1}
      <Select label="Part" options={partOptions} value={view.part} onchange={choosePart} />
    {/if}
    <GoToField
      bind:this={goToField}
      label="Go to offset"
      count={part?.size ?? 0}
      ongo={(start: number) => {
        jumpTo({ part: view.part, start, length: 1 });
        grid?.focus();
      }}
      onrefuse={(reason: string) => activity.refuse(reason)}
    />
    <input
      bind:this={findField}
      bind:value={view.query}
      aria-label="Find bytes"
      placeholder="Find"
      title="Find text in any case, hex with ?? for any byte, or a number ({chordLabel('Mod+F')})"
      spellcheck="false"
    />
    <Select label="Find as" options={KINDS} bind:value={view.queryKind.value} />
    <IconButton
      icon={ChevronUp}
      label="Previous match"
      keys="Shift+F3"
      disabled={!view.query}
      onclick={() => find(-1)}
    />
    <IconButton icon={ChevronDown} label="Next match" keys="F3" disabled={!view.query} onclick={() => find(1)} />
    <span class="spacer"></span>
    <IconButton
      icon={Binary}
      label="Values at the cursor"
      pressed={view.showValues.value}
      onclick={() => (view.showValues.value = !view.showValues.value)}
    />
  </Toolbar>
  {#if part?.origin === 'decoded'}
    {const { name, decodedFrom } = $derived(part)}
    <p class="decoded" role="status">
      <span class="ellipsis" title={printable(name)}><b>Not the file's bytes:</b> {printable(name)}</span>
      <button class="link" onclick={() => (decodedFrom ? session.select(decodedFrom) : choosePart(FILE_PART))}>
        Show as stored
      </button>
    </p>
  {/if}
  {#if shown.error}
    <PaneState state="failed" message={shown.error}>
      {#if view.part !== FILE_PART}<button onclick={() => choosePart(FILE_PART)}>Show the file</button>{/if}
    </PaneState>
  {:else if !shown.value}
    <PaneState state="loading" />
  {:else if shown.value.part.size === 0}
    <PaneState state="empty" message="{shown.value.part.name} has no bytes." />
  {:else}
    <HexGrid
      bind:this={grid}
      {...shown.value}
      {view}
      onsettle={settle}
      onowner={selectOwner}
      oncopy={copy}
      onselect={(address: Address) => session.select(address)}
      onmenu={contextMenu}
    />
  {/if}
  <!-- What a search has to say floats above the values that it has found. -->
  <div class="foot"><ActivityBar {activity} /></div>
  {#if !shown.error && shown.value?.part.size}
    <CursorFacts host={shown.value.host} {view} onselect={(address: Address) => session.select(address)} />
  {/if}
</div>

<style>
  .foot {
    position: relative;
  }

  .decoded {
    display: flex;
    flex: none;
    justify-content: space-between;
    gap: var(--space-2);
    padding: 2px var(--space-2);
    background: color-mix(in srgb, var(--kind-compressed) 10%, var(--bg));
    font-size: var(--text-small);
    white-space: nowrap;
  }

  b {
    font-weight: 600;
  }

  input {
    flex: 1 1 50px;
    width: 50px;
    max-width: 180px;
  }

  .hex-view :global(select[aria-label='Part']) {
    flex: 1 1 60px;
    width: 60px;
    max-width: max-content;
  }
</style>
