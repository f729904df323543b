<script lang="ts">
  import GitCompare from '@lucide/svelte/icons/git-compare';
  import Plus from '@lucide/svelte/icons/plus';
  import type { Tab } from '../../electron/bridge';
  import IconButton from '../ui/IconButton.svelte';
  import FileTabs from './FileTabs.svelte';
  import { chordLabel } from '../ui/chords';

  const { tabs, active }: { tabs: Tab[]; active?: Tab } = $props();
</script>

<header>
  <FileTabs {tabs} active={active?.id} />
  <IconButton
    icon={Plus}
    label="Open a file"
    keys={chordLabel('Mod+O')}
    onclick={() => window.shell.openWithDialog()}
  />
  <span class="spacer"></span>
  <button
    class="quiet"
    title="Compare with another file ({chordLabel('Mod+Shift+O')})"
    onclick={() => window.shell.compareWithDialog()}
  >
    <GitCompare size={14} aria-hidden="true" /> Compare…
  </button>
</header>

<style>
  header {
    display: flex;
    flex: none;
    align-items: center;
    gap: var(--space-1);
    height: 32px;
    padding-right: var(--space-1);
    background: var(--bg-bar);
    box-shadow: inset 0 -1px var(--border);
  }
</style>
