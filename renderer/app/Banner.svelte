<!-- @component A line of news across the window. Children are what the user can do about it. -->
<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import type { Snippet } from 'svelte';
  import IconButton from '../ui/IconButton.svelte';

  interface Props {
    tone: 'info' | 'warning' | 'error';
    message: string;
    ondismiss?: () => void;
    children?: Snippet;
  }

  const { tone, message, ondismiss, children }: Props = $props();
</script>

<div class="banner" role={tone === 'info' ? 'status' : 'alert'} style:--tone="var(--{tone})">
  <p>{message}</p>
  {@render children?.()}
  <span class="spacer"></span>
  {#if ondismiss}<IconButton icon={X} label="Dismiss" onclick={ondismiss} />{/if}
</div>

<style>
  .banner {
    display: flex;
    flex: none;
    align-items: center;
    gap: var(--space-3);
    min-height: var(--bar-height);
    padding: 0 var(--space-1) 0 var(--space-3);
    border-bottom: 1px solid var(--border);
    background: color-mix(in srgb, var(--tone) 9%, var(--bg));
    box-shadow: inset 3px 0 var(--tone);
  }

  p {
    overflow-wrap: anywhere;
  }
</style>
