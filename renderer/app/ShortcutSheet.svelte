<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import IconButton from '../ui/IconButton.svelte';
  import { chordLabel } from '../ui/chords';
  import { SHORTCUTS } from './shortcuts';

  const { onclose }: { onclose: () => void } = $props();
  let dialog: HTMLDialogElement;

  $effect(() => dialog.showModal());
</script>

<dialog bind:this={dialog} aria-labelledby="shortcuts-title" closedby="any" {onclose}>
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
            <div>
              <dt>{action}</dt>
              <dd>
                {#each keys as chord (chord)}<kbd>{chordLabel(chord)}</kbd>{/each}
              </dd>
            </div>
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
    gap: 3px;
  }

  dl > div {
    display: flex;
    justify-content: space-between;
    gap: var(--space-3);
  }

  dd {
    display: flex;
    justify-content: end;
    gap: var(--space-1);
  }

  kbd {
    align-self: start;
    padding: 0 5px;
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--bg-bar);
    color: var(--text);
    font-family: inherit;
  }
</style>
