<script lang="ts">
  import type { AppState } from './app-state.svelte';
  import TabPanel from './TabPanel.svelte';

  const { app }: { app: AppState } = $props();
</script>

<svelte:head>
  <title>{app.active ? `${app.active.title} – GLB Scope` : 'GLB Scope'}</title>
</svelte:head>

<div class="app">
  <main>
    {#each app.mounted as tab (tab.id)}
      <TabPanel {tab} sessions={app.sessionsOf(tab)} active={tab.id === app.shell.active} />
    {/each}
  </main>
</div>

<style>
  .app {
    position: fixed;
    inset: 0;
    display: flex;
    flex-direction: column;
  }

  main {
    position: relative;
    flex: 1;
  }
</style>
