<script lang="ts">
  import type { Tab } from '../../electron/bridge';
  import type { Session } from '../session/session.svelte';
  import Workspace from '../workspace/Workspace.svelte';

  const { tab, sessions, active }: { tab: Tab; sessions: Session[]; active: boolean } = $props();
  const a = $derived(sessions[0]);
</script>

<div class="panel" role="tabpanel" aria-label={tab.title} inert={!active}>
  <div class="content">
    {#if a}
      <Workspace session={a} />
    {/if}
  </div>
</div>

<style>
  .panel {
    position: absolute;
    inset: 0;
    display: flex;
    flex-direction: column;
  }

  /* Unlike `display: none`, this keeps sizes and scroll positions. */
  .panel[inert] {
    visibility: hidden;
    content-visibility: hidden;
  }

  .content {
    position: relative;
    flex: 1;
    min-height: 0;
    display: grid;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr);
  }
</style>
