<script lang="ts">
  import type { PageCommand } from '../../electron/bridge';
  import type { AppState } from './app-state.svelte';
  import Banner from './Banner.svelte';
  import DropTarget from './DropTarget.svelte';
  import TabPanel from './TabPanel.svelte';
  import TopBar from './TopBar.svelte';
  import Welcome from './Welcome.svelte';

  const { app }: { app: AppState } = $props();
  let showsShortcuts = $state(false);

  function go(step: number): void {
    if (app.active) void app.sessionsOf(app.active)[0]?.go(step);
  }

  /** The workspace in view listens for this key itself, so the menu need only press it. */
  function pressGoTo(): void {
    document.body.dispatchEvent(
      new KeyboardEvent('keydown', { key: 'p', ctrlKey: true, metaKey: true, bubbles: true }),
    );
  }

  const commands: Record<PageCommand, () => void> = {
    'go-to': pressGoTo,
    back: () => go(-1),
    forward: () => go(1),
    shortcuts: () => (showsShortcuts = true),
  };
  window.shell.onCommand((command) => commands[command]());
</script>

<svelte:head>
  <title>{app.active ? `${app.active.title} – GLB Scope` : 'GLB Scope'}</title>
</svelte:head>

<div class="view">
  {#if app.shell.tabs.length > 0}
    <TopBar tabs={app.shell.tabs} active={app.active} />
  {/if}
  {#if app.shell.notice}
    <Banner tone="warning" message={app.shell.notice} ondismiss={() => window.shell.dismissNotice()} />
  {/if}
  <main>
    {#each app.mounted as tab (tab.id)}
      <TabPanel {tab} sessions={app.sessionsOf(tab)} active={tab.id === app.shell.active} />
    {/each}
    {#if !app.active}
      <Welcome recent={app.shell.recent} onshortcuts={commands.shortcuts} />
    {/if}
  </main>
</div>
<DropTarget />
{#if showsShortcuts}
  {#await import('./ShortcutSheet.svelte') then { default: ShortcutSheet }}
    <ShortcutSheet onclose={() => (showsShortcuts = false)} />
  {/await}
{/if}

<style>
  main {
    position: relative;
    flex: 1;
    min-height: 0;
  }
</style>
