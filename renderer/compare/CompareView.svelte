<script lang="ts">
  import type { Session } from '../session/session.svelte';

  const { a, b, onswap }: { a: Session; b: Session; onswap: () => void } = $props();
</script>

<section aria-label="Comparison">
  <p>{a.file.name} and {b.file.name}</p>
  <button onclick={onswap}>Swap sides</button>
</section>
