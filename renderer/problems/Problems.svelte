<script lang="ts">
  import type { Session } from '../session/session.svelte';

  const { session }: { session: Session } = $props();
</script>

<p>{session.file.name}</p>
