<!-- @component What a pane shows in place of its content. Children are further words or buttons. -->
<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import type { Snippet } from 'svelte';

  interface Props {
    state: 'empty' | 'loading' | 'failed';
    message?: string;
    children?: Snippet;
  }

  const { state, message = 'Loading…', children }: Props = $props();
</script>

<div class="state {state}" role={state === 'failed' ? 'alert' : 'status'}>
  {#if state === 'failed'}<CircleAlert size={20} color="var(--error)" aria-hidden="true" />{/if}
  <p>{message}</p>
  {@render children?.()}
</div>

<style>
  .state {
    display: flex;
    flex: 1;
    flex-direction: column;
    align-items: center;
    justify-content: safe center;
    gap: var(--space-2);
    height: 100%;
    min-height: 0;
    padding: var(--space-4);
    overflow: auto;
    color: var(--text-muted);
    text-align: center;
  }

  p {
    max-width: 60ch;
    overflow-wrap: anywhere;
  }

  .failed {
    color: var(--text);
  }

  /* Most waits are too short to be worth a flash of text. */
  .loading {
    animation: wait 200ms step-end;
  }

  @keyframes wait {
    from {
      visibility: hidden;
    }
  }
</style>
