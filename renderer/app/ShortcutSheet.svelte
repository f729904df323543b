<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import IconButton from '../ui/IconButton.svelte';
  import { keyLabel, SHORTCUTS } from './keys';

  const { onclose }: { onclose: () => void } = $props();
  let dialog: HTMLDialogElement;
</script>

<dialog
  bind:this={dialog}
  aria-labelledby="shortcuts-title"
  closedby="any"
  {onclose}
  {@attach (element) => element.showModal()}
>
  <header>
    <h2 id="shortcuts-title">Keyboard shortcuts</h2>
    <IconButton icon={X} label="Close" onclick={() => dialog.close()} />
  </header>
  <div class="groups">
    {#each Object.entries(SHORTCUTS) as [group, shortcuts] (group)}
      <section>
        <h3>{group}</h3>
        <dl>
          {#each Object.entries(shortcuts) as [action, keys] (action)}
            <dt>{action}</dt>
            <dd><kbd>{keyLabel(keys)}</kbd></dd>
          {/each}
        </dl>
      </section>
    {/each}
  </div>
</dialog>

<style>
  dialog {
    width: 820px;
    padding: var(--space-4) var(--space-5) var(--space-2);
    border: 1px solid var(--border);
    border-radius: calc(2 * var(--radius));
    background: var(--bg-raised);
    box-shadow: var(--shadow);
    color: inherit;
  }

  header {
    display: flex;
    align-items: center;
    justify-content: space-between;
    margin-bottom: var(--space-3);
  }

  .groups {
    columns: 2;
    column-gap: 40px;
  }

  section {
    padding-bottom: var(--space-4);
    break-inside: avoid;
  }

  h3 {
    margin-bottom: var(--space-1);
    padding-bottom: var(--space-1);
    border-bottom: 1px solid var(--border);
  }

  dl {
    display: grid;
    grid-template-columns: 1fr auto;
    gap: 3px var(--space-3);
  }

  dd {
    text-align: end;
  }
</style>
