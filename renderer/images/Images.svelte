<script lang="ts" module>
  import type { GeometryRef } from '../../main/asset/address';
  import { Remembered } from '../ui/remembered.svelte';
  import { ScrollPosition } from '../ui/scroll-position.svelte';
  import { Lens } from './lens.svelte';

  /** What the images view keeps across reloads. */
  class GalleryState {
    image = $state<string>();
    /** The image that the last selection led to. */
    selected?: string;
    /** What was last selected in the scene. Choosing an image to see its UV layout on does not replace it. */
    geometry = $state.raw<GeometryRef[]>([]);
    readonly largestFirst = new Remembered<boolean>('images:largest-first', false);
    readonly lens = new Lens();
    readonly position = new ScrollPosition();
  }
</script>

<script lang="ts">
  import ArrowDownWideNarrow from '@lucide/svelte/icons/arrow-down-wide-narrow';
  import FolderDown from '@lucide/svelte/icons/folder-down';
  import { untrack } from 'svelte';
  import { twoLines, withoutSharedEnds } from '../../main/common/labels';
  import { formatBytes, formatCount, plural, printable } from '../../main/common/text';
  import { showMenuFor } from '../commands/menu.svelte';
  import { Activity } from '../data/activity.svelte';
  import ActivityBar from '../data/ActivityBar.svelte';
  import { follow } from '../data/follow.svelte';
  import type { Session } from '../session/session.svelte';
  import IconButton from '../ui/IconButton.svelte';
  import PaneState from '../ui/PaneState.svelte';
  import { request } from '../ui/request.svelte';
  import Toolbar from '../ui/Toolbar.svelte';
  import type { ListHandle } from '../ui/list-handle';
  import VirtualList from '../ui/VirtualList.svelte';
  import { galleryData } from './gallery-data';
  import ImageViewer from './ImageViewer.svelte';
  import Thumbnail from './Thumbnail.svelte';

  const { session }: { session: Session } = $props();

  const cursorId = $props.id();
  const view = $derived(session.keep('images', () => new GalleryState()));
  const activity = $derived(session.keep('images-activity', () => new Activity()));
  const host = $derived(session.connection?.host);
  const gallery = $derived(host && galleryData(host));
  const listed = request(() => host?.imageList(session.view));
  const images = $derived(
    (view.largestFirst.value ? listed.value?.toSorted((a, b) => (b.size ?? 0) - (a.size ?? 0)) : listed.value) ?? [],
  );
  const index = $derived(
    Math.max(
      0,
      images.findIndex(({ id }) => id === view.image),
    ),
  );
  const current = $derived(images[index]);
  /** The format is shown beside each, so a name needs no extension. */
  const labels = $derived(
    withoutSharedEnds(images.map(({ label }) => label.replace(/(?<=.)\.(png|jpe?g|webp|avif|ktx2|dds)$/i, ''))),
  );

  let list = $state<ListHandle>();
  let sight = $state.raw({ start: 0, end: 0 });
  let reveal = $state(false);
  let visible = $state(false);
  /** A selected primitive, for which one of its own images has yet to be brought up. */
  let unmatched = $state.raw<GeometryRef>();

  follow(
    () => session,
    'images',
    (selection, origin) => {
      const { image, geometry } = selection ?? {};
      // An edit can give the selected texture another image.
      const isAsBefore = origin === 'reload' && image === view.selected;
      view.selected = image;
      if (origin === 'images' || isAsBefore) return;
      if (origin === 'problems' && geometry?.[0]?.triangles) view.lens.showUv = true;
      if (geometry?.length) view.geometry = geometry;
      if (image) show(image);
      unmatched = image ? undefined : geometry?.[0];
    },
  );

  // Not while hidden, or each click in the preview would decode an image.
  $effect(() => {
    if (visible && unmatched) void showImageOf(unmatched);
  });

  function watchVisibility(element: HTMLElement): () => void {
    const observer = new IntersectionObserver((entries) => (visible = entries.at(-1)?.isIntersecting ?? false));
    observer.observe(element);
    return () => observer.disconnect();
  }

  $effect(() => {
    if (!reveal || !list) return;
    reveal = false;
    untrack(() => list?.scrollToRow(index));
  });

  function show(image: string): void {
    if (image !== current?.id) view.lens.fit();
    view.image = image;
    reveal = true;
  }

  async function showImageOf(geometry: GeometryRef): Promise<void> {
    const used = (await host?.imagesOn(geometry).catch((): string[] => [])) ?? [];
    if (geometry !== unmatched) return;
    unmatched = undefined;
    if (used[0] && !used.includes(current?.id ?? '')) show(used[0]);
  }

  function choose(chosen: number, passing = false): void {
    const entry = images[chosen];
    if (!entry) return;
    unmatched = undefined;
    show(entry.id);
    void session.select(entry.address, 'images', passing);
  }

  async function saveAll(): Promise<void> {
    const from = host;
    const all = listed.value ?? [];
    const folder = await window.shell.chooseFolder();
    if (!from || !folder) return;
    await activity.run(async (signal, report) => {
      const failures: string[] = [];
      for (const [done, { id, name }] of all.entries()) {
        signal.throwIfAborted();
        report(`Saving image ${formatCount(done + 1)} of ${formatCount(all.length)}…`);
        const failure = await from.imageSaveInto(id, folder);
        if (failure) failures.push(`${name}: ${failure}`);
      }
      const saved = `Saved ${plural(all.length - failures.length, 'image')} to ${folder}.`;
      if (failures[0]) throw new Error(`${saved} ${formatCount(failures.length)} could not be read. ${failures[0]}`);
      return saved;
    });
  }
</script>

<div class="images" {@attach watchVisibility}>
  {#if listed.error}
    <PaneState state="failed" message={listed.error} />
  {:else if !listed.value}
    <PaneState state="loading" />
  {:else if !current}
    <PaneState state="empty" message="This file has no images." />
  {:else}
    <div class="view gallery">
      <Toolbar label="Gallery tools">
        <span class="muted ellipsis spacer">{plural(images.length, 'image')}</span>
        <IconButton
          icon={ArrowDownWideNarrow}
          label="Largest first"
          pressed={view.largestFirst.value}
          onclick={() => {
            view.image = current.id;
            view.largestFirst.value = !view.largestFirst.value;
            view.position.top = 0;
          }}
        />
        <IconButton icon={FolderDown} label="Save all images" disabled={!!activity.running} onclick={saveAll} />
      </Toolbar>
      <VirtualList
        bind:this={list}
        role="listbox"
        aria-label="Images"
        aria-activedescendant={index >= sight.start && index < sight.end ? cursorId : undefined}
        count={images.length}
        rowHeight={68}
        position={view.position}
        cursor={index}
        onrange={(start: number, end: number) => (sight = { start, end })}
        onmove={(to: number) => choose(to, true)}
        oncontextmenu={(event: MouseEvent) => showMenuFor(event, session, current.address)}
      >
        {#snippet row(i: number)}
          {const { id = '', name = '', size } = $derived<Partial<(typeof images)[number]>>(images[i] ?? {})}
          {const header = $derived(gallery?.facts.get(id)?.header)}
          {const [start, end] = $derived(twoLines(printable(labels[i] ?? name)))}
          <!-- svelte-ignore a11y_click_events_have_key_events, a11y_interactive_supports_focus (the list takes the keys) -->
          <div
            class="list-row"
            role="option"
            id={i === index ? cursorId : undefined}
            aria-selected={i === index}
            aria-posinset={i + 1}
            aria-setsize={images.length}
            title={name}
            onclick={() => choose(i)}
            oncontextmenu={(event) => showMenuFor(event, session, images[i]?.address)}
          >
            <Thumbnail {session} image={id} />
            <div>
              <p class="name">
                <span class="ellipsis">{start}</span><span class="ellipsis end"><bdi>{end}</bdi></span>
              </p>
              <p class="muted ellipsis">{header ? `${header.width} × ${header.height}` : ''}</p>
              <p class="muted ellipsis">
                {header?.format.toUpperCase()}
                {size === undefined ? 'missing' : formatBytes(size)}
              </p>
            </div>
          </div>
        {/snippet}
      </VirtualList>
      <ActivityBar {activity} />
    </div>
    <ImageViewer {session} image={current.id} lens={view.lens} geometry={view.geometry} />
  {/if}
</div>

<style>
  .images {
    display: flex;
    flex: 1;
    min-width: 0;
    height: 100%;
  }

  .gallery {
    position: relative;
    flex: 0 0 clamp(170px, 28%, 260px);
    border-right: 1px solid var(--border);
  }

  .list-row {
    gap: var(--space-2);
    line-height: 16px;
  }

  .list-row > div {
    min-width: 0;
  }

  .name {
    display: flex;
    flex-wrap: wrap;
  }

  .name span {
    white-space: pre;
  }

  /* The middle of a long name is cut, since names differ at their start or at their end. */
  .end {
    direction: rtl;
    text-align: left;
  }

  p.muted {
    min-height: 16px;
    font-size: var(--text-small);
  }
</style>
