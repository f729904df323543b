<script lang="ts">
  import ImageOff from '@lucide/svelte/icons/image-off';
  import type { Pixels } from '../../main/asset/image';
  import type { Session } from '../session/session.svelte';
  import { galleryData } from './gallery-data';

  const { session, image, size = 48 }: { session: Session; image: string; size?: number } = $props();

  const host = $derived(session.connection?.host);
  const gallery = $derived(host && galleryData(host));
  const thumbnail = $derived(gallery?.thumbnails.get(image));

  function draw(canvas: HTMLCanvasElement, { width, height, data }: Pixels): void {
    canvas.width = width;
    canvas.height = height;
    canvas.getContext('2d')?.putImageData(new ImageData(new Uint8ClampedArray(data), width, height), 0, 0);
  }
</script>

<span class="thumbnail" style:width="{size}px" title={typeof thumbnail === 'string' ? thumbnail : undefined}>
  {#if typeof thumbnail === 'string'}
    <ImageOff size={size / 2.5} color="var(--error)" aria-label="Cannot be shown" />
  {:else if thumbnail}
    <canvas
      aria-hidden="true"
      class={{ coarse: Math.max(thumbnail.width, thumbnail.height) < size }}
      {@attach (canvas: HTMLCanvasElement) => draw(canvas, thumbnail)}
    ></canvas>
  {/if}
</span>

<style>
  .thumbnail {
    display: inline-flex;
    flex: none;
    align-items: center;
    justify-content: center;
    aspect-ratio: 1;
    min-height: 0;
    overflow: hidden;
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: repeating-conic-gradient(var(--bg) 0 25%, var(--bg-hover) 0 50%) 0 0 / 8px 8px;
    vertical-align: middle;
  }

  canvas {
    width: 100%;
    height: 100%;
    object-fit: contain;
  }

  .coarse {
    image-rendering: pixelated;
  }
</style>
