<!-- @component A session's Scene in 3D, with no toolbar. It shows the selection, and a click sets it. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { MediaQuery } from 'svelte/reactivity';
  import { devicePixelRatio } from 'svelte/reactivity/window';
  import type { GeometryRef } from '../../main/asset/address';
  import { delay } from '../../main/common/delay';
  import { LIGHT_BACKGROUND } from '../../main/common/view-options';
  import type { Vec3 } from '../../main/math/box';
  import type { Session } from '../session/session.svelte';
  import PaneState from '../ui/PaneState.svelte';
  import type { Clock } from './clock.svelte';
  import { controls } from './controls';
  import { Link } from './link.svelte';
  import type { Pose } from './pose';
  import { DEFAULT_SETTINGS, type Contents, type Heat, type Readout, type Settings } from './protocol';
  import type { Rig } from './rig.svelte';
  import type { StageClient } from './stage-client';

  interface Props {
    session: Session;
    rig: Rig;
    clock: Clock;
    settings?: Partial<Settings>;
    heat?: Heat;
    /** In place of the clock's. */
    clip?: number;
    view?: string;
    scene?: number;
    variant?: number;
    contents?: Contents;
    /** After each frame that it draws by itself. */
    onframe?: (readout: Readout) => void;
    /** When the user moves the orbit camera. */
    onmove?: () => void;
    /** The points of a measurement. While there is one, a click gives a point of the surface and selects nothing. */
    ruler?: Vec3[];
    onpoint?: (point: Vec3) => void;
    /** When a menu is asked for, with what is under the pointer. */
    onmenu?: (event: MouseEvent, hit: GeometryRef | undefined) => void;
  }

  let {
    session,
    rig,
    clock,
    settings,
    heat,
    clip,
    view,
    scene,
    variant,
    contents = $bindable(),
    onframe,
    onmove,
    ruler,
    onpoint,
    onmenu,
  }: Props = $props();

  /** Losses of the GPU in a row, after which it waits to be asked. */
  const RECOVERIES = 3;
  /** In milliseconds: how long other views wait for the picture after an edit. */
  const LONGEST_WAIT = 250;
  const dark = new MediaQuery('prefers-color-scheme: dark');

  let link = $state.raw<Link>();
  let width = $state(0);
  let height = $state(0);
  let attempt = $state(0);
  let losses = $state(0);

  const refusal = $derived(session.connection?.info.refusal);
  const source = $derived(JSON.stringify({ view: view || undefined, scene, variant }));
  const allSettings = $derived(JSON.stringify({ ...DEFAULT_SETTINGS, ...settings }));
  const refs = $derived(session.selection?.geometry?.filter((ref) => (ref.view ?? '') === (view ?? '')));
  // Nothing for an empty list, so that moving between things that are not drawn costs no frame.
  const selection = $derived(refs?.length ? refs : undefined);
  const volumes = $derived(selection && session.selection?.volumes);

  function start(canvas: HTMLCanvasElement): () => void {
    const started: Link = new Link(canvas, () => started.readout && onframe?.(started.readout));
    link = started;
    return () => started.stage.$close();
  }

  $effect(() => {
    if (!width || !height) return;
    link?.show({ size: { width, height, pixelRatio: devicePixelRatio.current ?? 1 } });
    untrack(() => rig.resize(width / height));
  });
  $effect(() => {
    const style = getComputedStyle(document.documentElement);
    const background = dark.current ? style.getPropertyValue('--bg-viewport') : LIGHT_BACKGROUND;
    link?.show({
      theme: { background, ink: style.getPropertyValue('--text') },
    });
  });
  $effect(() => link?.show({ pose: rig.pose }));
  $effect(() => link?.show({ settings: JSON.parse(allSettings) as Settings }));
  $effect(() => link?.show({ playhead: { clip: clip ?? clock.clip, time: clock.time } }));
  $effect(() => link?.show({ selection: selection ?? [] }));
  $effect(() => link?.show({ volumes }));
  $effect(() => link?.show({ heat }));
  $effect(() => link?.show({ ruler }));
  $effect(() => {
    const target = link;
    const { revision } = session;
    const chosen = JSON.parse(source) as object;
    if (!revision || refusal || !target) return;
    untrack(() => {
      void target.load(session.file.id, revision, chosen, rig);
      // Only an edit's revision comes apart from the connection.
      if (revision === session.connection) return;
      session.afterPicture = Promise.race([target.firstFrame, delay(LONGEST_WAIT)]);
    });
  });
  $effect(() => {
    contents = link?.contents;
    if (link && link.fraction === undefined) losses = 0;
    if (link && (link.fraction === undefined || link.failure)) session.releaseBackground?.();
  });

  // A new canvas and worker are the one recovery that works whether or not the browser restores the old context.
  $effect(() => {
    if (!link?.lost && !(link?.failure && !link.contents && untrack(() => losses))) return;
    if (untrack(() => ++losses) > RECOVERIES) return;
    const timer = setTimeout(() => attempt++, 500);
    return () => clearTimeout(timer);
  });

  /** The worker, for what else it can answer. */
  export function stage(): StageClient | undefined {
    return link?.stage;
  }

  /** The present frame, without grid, overlays or selection. */
  export async function pixels(): Promise<ImageData> {
    if (!link) throw new Error('Nothing is drawn yet.');
    return link.stage.pixels();
  }

  /** With nothing selected, it frames all that is shown. */
  export async function frameSelection(): Promise<void> {
    const bounds = await link?.stage.bounds('selection').catch(link.fail);
    onmove?.();
    if (bounds) rig.frameBox(bounds);
    else await frameAll();
  }

  export async function frameAll(): Promise<void> {
    const bounds = await link?.stage.bounds('shown').catch(link.fail);
    onmove?.();
    if (bounds) rig.include(session.file.id, bounds, true);
    rig.frameAll();
  }

  function move(pose: Pose): void {
    onmove?.();
    rig.move(pose);
  }

  const hitAt = (x: number, y: number): ReturnType<StageClient['pick']> | undefined =>
    link?.stage.pick(x, y).catch(link.fail);

  async function pick(x: number, y: number): Promise<void> {
    if (ruler) {
      const point = await link?.stage.surfacePoint(x, y).catch(link.fail);
      if (point) onpoint?.(point);
    } else {
      const hit = await hitAt(x, y);
      if (hit) await session.select({ kind: 'geometry', ...hit.ref }, 'preview');
    }
  }

  function tryAgain(): void {
    losses = 0;
    attempt++;
  }

  const pointing = controls({
    pose: () => rig.pose,
    move,
    lookFrom(direction) {
      onmove?.();
      rig.lookFrom(direction);
    },
    frame: (what) => void (what === 'selection' ? frameSelection() : frameAll()),
    pick: (x, y) => void pick(x, y),
    menu: (event, x, y) => void hitAt(x, y)?.then((hit) => onmenu?.(event, hit?.ref)),
    centreOn: (x, y) =>
      void hitAt(x, y)?.then((hit) => hit && move({ ...rig.pose, target: hit.point, distance: hit.distance / 2 })),
  });
</script>

<div class="viewport" aria-busy={!refusal && !link?.failure && link?.fraction !== undefined}>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
  <div
    class={['surface', { measuring: ruler }]}
    role="application"
    tabindex="0"
    aria-label="3D view of {session.file.name}"
    aria-keyshortcuts="ArrowLeft ArrowRight ArrowUp ArrowDown + - F Home Enter"
    bind:clientWidth={width}
    bind:clientHeight={height}
    {@attach pointing}
  >
    {#key attempt}<canvas {@attach start}></canvas>{/key}
  </div>

  {#if refusal}
    <div class="cover"><PaneState state="empty" message="There is no model to draw." /></div>
  {:else if losses > RECOVERIES || (link?.failure && !losses)}
    <div class="cover">
      <PaneState state="failed" message={link?.failure ?? 'The graphics context was lost again and again.'}>
        <p class="muted">The other views still work.</p>
        <button onclick={tryAgain}>Try again</button>
      </PaneState>
    </div>
  {:else if losses}
    <div class="cover"><PaneState state="empty" message="The graphics context was lost. Drawing again…" /></div>
  {:else if !link?.readout}
    <div class="cover"><PaneState state="loading" message="Loading the model…" /></div>
  {:else if link.contents && !link.contents.bounds}
    <div class="cover">
      <PaneState state="empty" message={session.connection?.info.limitation ?? 'This scene has nothing to draw.'} />
    </div>
  {/if}
  {#if link?.fraction && !link.failure}<progress aria-label="Loading the model" value={link.fraction}></progress>{/if}
</div>

<style>
  .viewport {
    position: relative;
    flex: 1;
    height: 100%;
    min-height: 0;
    overflow: hidden;
    background: var(--bg-viewport);
  }

  .surface,
  .cover,
  canvas,
  .surface:focus-visible::after {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
  }

  .surface {
    touch-action: none;
  }

  .surface:focus-visible::after {
    border: 1px solid var(--accent);
    content: '';
    pointer-events: none;
  }

  .measuring {
    cursor: crosshair;
  }

  /* Where Enter takes a point. */
  .measuring:focus-visible::before {
    position: absolute;
    inset: 0;
    z-index: 1;
    width: 13px;
    height: 13px;
    margin: auto;
    border: 1px solid #ffffff;
    border-radius: 50%;
    box-shadow: 0 0 0 1px #000000;
    content: '';
    pointer-events: none;
  }

  .cover {
    background: var(--bg-viewport);
  }

  progress {
    position: absolute;
    inset: 0 0 auto;
    width: 100%;
    height: 2px;
  }
</style>
