<!-- @component Overlays and lighting, behind one button. -->
<script lang="ts">
  import Settings2 from '@lucide/svelte/icons/settings-2';
  import IconButton from '../ui/IconButton.svelte';
  import Select from '../ui/Select.svelte';
  import { optionsOf } from './options';
  import { ENVIRONMENTS, OVERLAYS, TONE_MAPPINGS, type Contents, type Overlay, type Settings } from './protocol';

  let { settings = $bindable(), contents }: { settings: Settings; contents?: Contents } = $props();

  const id = $props.id();
  const absent: Partial<Record<Overlay, boolean>> = $derived({
    skeleton: !contents?.joints.length,
    cameras: !contents?.cameras.length,
    lights: !contents?.hasLights,
    volumes: !contents?.hasVolumes,
  });
</script>

<IconButton icon={Settings2} label="Overlays and lighting" popovertarget={id} />
<div {id} popover role="group" aria-label="Overlays and lighting">
  <h3>Overlays</h3>
  {#each optionsOf(OVERLAYS).filter(({ value }) => !absent[value]) as { value, label } (value)}
    <label><input type="checkbox" {value} bind:group={settings.overlays} /> {label}</label>
  {/each}
  <h3>Lighting</h3>
  <span>Environment</span>
  <Select label="Environment" options={optionsOf(ENVIRONMENTS)} bind:value={settings.environment} />
  <span>Tone mapping</span>
  <Select label="Tone mapping" options={optionsOf(TONE_MAPPINGS)} bind:value={settings.toneMapping} />
  <span>Exposure <span class="muted">{settings.exposure > 0 ? '+' : ''}{settings.exposure} EV</span></span>
  <input type="range" aria-label="Exposure" min="-16" max="8" step="0.5" bind:value={settings.exposure} />
  <span>Point size <span class="muted">{settings.pointSize} px</span></span>
  <input type="range" aria-label="Point size" min="1" max="10" bind:value={settings.pointSize} />
  {#if contents?.hasLights}
    <label><input type="checkbox" bind:checked={settings.fileLights} /> The file’s lights</label>
  {/if}
</div>

<style>
  div:popover-open {
    display: grid;
    grid-template-columns: 132px 156px;
    align-items: center;
    gap: var(--space-1) var(--space-2);
    inset: auto;
    margin: var(--space-1) 0;
    padding: var(--space-2) var(--space-3) var(--space-3);
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--bg-raised);
    box-shadow: var(--shadow);
    color: var(--text);
    position-area: bottom span-left;
    position-try-fallbacks: flip-block, flip-inline;
  }

  h3 {
    grid-column: 1 / -1;
    margin-top: var(--space-1);
  }

  input {
    margin-inline: 0;
  }
</style>
