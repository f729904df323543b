<script lang="ts">
  import type { LucideIcon } from '@lucide/svelte';
  import type { HTMLButtonAttributes } from 'svelte/elements';

  interface Props extends HTMLButtonAttributes {
    icon: LucideIcon;
    label: string;
    /** A shortcut to name in the tooltip. */
    keys?: string;
    /** Makes it a toggle. */
    pressed?: boolean;
  }

  const { icon: Icon, label, keys, pressed, ...rest }: Props = $props();
</script>

<button
  type="button"
  aria-label={label}
  aria-pressed={pressed}
  title={keys ? `${label} (${keys})` : label}
  {...rest}
  class={['quiet', rest.class]}
>
  <Icon size={15} strokeWidth={1.75} aria-hidden="true" />
</button>

<style>
  button {
    flex: none;
    justify-content: center;
    width: 24px;
    height: 24px;
    padding: 0;
  }

  button:not(:hover, [aria-pressed='true']) {
    color: var(--text-muted);
  }
</style>
