<!-- @component A vertical scrollbar measured in rows, since no element can be as tall as a large list. -->
<script lang="ts">
  interface Props {
    top: number;
    /** The greatest `top`. */
    most: number;
    /** How many rows show at once. */
    visible: number;
    onscroll: (top: number) => void;
  }

  const { top, most, visible, onscroll }: Props = $props();

  const SHORTEST_THUMB = 24;

  let track = $state(0);
  /** While dragging, how far down the thumb it is held. */
  let grip = $state<number>();
  const thumb = $derived(Math.min(track, Math.max(SHORTEST_THUMB, (track * visible) / (most + visible))));
  const offset = $derived(((track - thumb) * top) / most);

  type TrackEvent = PointerEvent & { currentTarget: HTMLElement };

  function press(event: TrackEvent): void {
    event.preventDefault();
    event.currentTarget.setPointerCapture(event.pointerId);
    const along = event.offsetY - offset;
    const onThumb = along >= 0 && along <= thumb;
    grip = onThumb ? along : thumb / 2;
    if (!onThumb) drag(event);
  }

  function drag(event: TrackEvent): void {
    if (grip !== undefined && track > thumb) onscroll(((event.offsetY - grip) / (track - thumb)) * most);
  }
</script>

<div
  class={['scrollbar', { dragging: grip !== undefined }]}
  aria-hidden="true"
  bind:clientHeight={track}
  onpointerdown={press}
  onpointermove={drag}
  onlostpointercapture={() => (grip = undefined)}
>
  <div class="thumb" style:height="{thumb}px" style:translate="0 {offset}px"></div>
</div>

<style>
  .scrollbar {
    position: relative;
    flex: none;
    width: 12px;
  }

  .thumb {
    position: absolute;
    inset: 0 0 auto;
    border: 3px solid transparent;
    border-radius: 6px;
    background: var(--border-strong) padding-box;
    pointer-events: none;
  }

  .scrollbar:hover .thumb,
  .dragging .thumb {
    background-color: var(--text-muted);
  }
</style>
