<!-- @component A slider for each morph target of a node. Moving one overrides the file and the animation. -->
<script lang="ts">
  import Select from '../ui/Select.svelte';
  import type { Contents, Readout, Settings } from './protocol';

  interface Props {
    morphs: Contents['morphs'];
    /** The selected node, which is the one shown if it morphs. */
    node?: number;
    drawn: Readout['weights'];
    overrides: Settings['weights'];
  }

  let { morphs, node, drawn, overrides = $bindable() }: Props = $props();

  let wanted = $derived(node);
  const shown = $derived(morphs.find((morph) => morph.node === wanted) ?? morphs[0]);
  const weights = $derived(shown?.targets.map((_, i) => (overrides[shown.node] ?? drawn[shown.node])?.[i] ?? 0) ?? []);
</script>

{#if shown}
  <section aria-label="Morph targets">
    <header>
      <Select
        label="Morphed node"
        options={morphs.map(({ node: value, label }) => ({ value, label }))}
        value={shown.node}
        onchange={(value) => (wanted = value)}
      />
      <button disabled={!Object.keys(overrides).length} onclick={() => (overrides = {})}>Reset</button>
    </header>
    {#each shown.targets as name, i (i)}
      <label>
        <span class="ellipsis" title={name}>{name}</span>
        <input
          type="range"
          aria-label={name}
          max="1"
          step="0.01"
          value={weights[i]}
          oninput={(event) =>
            (overrides = { ...overrides, [shown.node]: weights.with(i, event.currentTarget.valueAsNumber) })}
        />
        <span>{weights[i]?.toFixed(2)}</span>
      </label>
    {/each}
  </section>
{/if}

<style>
  section {
    flex: 0 0 220px;
    padding: var(--space-1) var(--space-2);
    overflow: hidden auto;
    border-left: 1px solid var(--border);
  }

  header {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    gap: var(--space-1);
    margin-bottom: var(--space-1);
  }

  label {
    display: grid;
    grid-template-columns: minmax(0, 1fr) 84px 28px;
  }
</style>
