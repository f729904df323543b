<script lang="ts">
  import type { Session } from '../session/session.svelte';
  import PaneState from '../ui/PaneState.svelte';
  import Layout from './Layout.svelte';

  const { session }: { session: Session } = $props();
</script>

{#if session.connection}
  <Layout {session} connection={session.connection} />
{:else if session.failure}
  <PaneState state="failed" message="{session.file.name} could not be opened. {session.failure}">
    <button onclick={() => window.shell.reload(session.file.id)}>Try again</button>
  </PaneState>
{:else}
  <PaneState state="loading" message="Opening {session.file.name}…" />
{/if}
