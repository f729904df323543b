<!-- @component Where the cursor is, what its byte belongs to, and the lit value in each type. -->
<script lang="ts">
  import type { Address } from '../../main/asset/address';
  import { formatCount, plural, printable } from '../../main/common/text';
  import type { ShownRegion } from '../../main/host/api/hex';
  import type { Host } from '../session/host';
  import { request } from '../ui/request.svelte';
  import { BINARY_TYPES, valueText } from './bytes';
  import type { HexState } from './hex-state.svelte';
  import { regionColor } from './region-color';

  const { host, view, onselect }: { host: Host; view: HexState; onselect: (address: Address) => void } = $props();

  // They wait for a jump to be shown, and then come together, so that they cost it no frame.
  let asked: Promise<[Uint8Array, ShownRegion[]]> | undefined;
  const facts = request(() => {
    const { part, cursor, readFrom, reveal } = view;
    // After a reload the selection is new a moment before the host is.
    if (reveal === undefined && !host.$closed)
      asked = Promise.all([host.hexBytes(part, readFrom, 8), host.hexRegionsAt(part, cursor)]);
    return asked;
  });
  const [bytes, regions = []] = $derived(facts.value ?? []);
  const range = $derived(view.lit);
</script>

<div class="facts">
  <p>
    <span class="place">
      {#if range && range.length > 1}
        {plural(range.length, 'byte')} at {formatCount(range.start)}
      {:else}
        Offset {formatCount(view.cursor)}
      {/if}
    </span>
    {#each regions as region, i (i)}
      {const { start, length, label } = $derived(region)}
      {const address = $derived<Address>(region.address ?? { kind: 'bytes', part: view.part, start, length })}
      {#if i > 0}<span class="muted" aria-hidden="true">›</span>{/if}
      <button class="link ellipsis" style:color={regionColor(region)} title={label} onclick={() => onselect(address)}>
        {printable(label)}
      </button>
    {/each}
  </p>
  {#if view.showValues.value}
    <dl aria-label="Little-endian values at the start of the selection">
      {#each BINARY_TYPES as type (type)}
        {const text = $derived(bytes ? valueText(bytes, type) : '')}
        <div data-type={type} title="{type} {text}">
          <dt class="muted">{type.replace(/^(.)\D+/, '$1')}</dt>
          <dd class="ellipsis">{text}</dd>
        </div>
      {/each}
    </dl>
  {/if}
</div>

<style>
  .facts {
    container-type: inline-size;
    flex: none;
    padding: 2px var(--space-2);
    border-top: 1px solid var(--border);
    background: var(--bg-bar);
    font-size: var(--text-small);
  }

  p,
  dl div {
    display: flex;
    gap: var(--space-1);
    min-width: 0;
    white-space: nowrap;
  }

  .place {
    margin-right: var(--space-1);
  }

  /* The innermost region says the most, so it is the last to be cut. */
  p button:not(:last-child) {
    flex-shrink: 100;
    min-width: 5em;
  }

  dl {
    display: grid;
    grid-auto-flow: column;
    grid-template: auto auto / 52px 70px 102px minmax(0, 165px) minmax(110px, 1fr);
    column-gap: var(--space-1);
  }

  @container (width < 580px) {
    dl {
      grid-template: repeat(3, auto) / 64px 100px minmax(0, 182px) minmax(0, 1fr);
    }

    /* The double goes under the other long numbers. */
    [data-type='float32'] {
      order: 1;
    }
  }
</style>
