<!-- @component Opens files dropped anywhere on the window. It listens first, so that no view takes the drop. -->
<script lang="ts">
  /** Entering a child comes before leaving its parent, so the count falls to zero only on leaving the window. */
  let depth = $state(0);

  function forFiles(handle: (files: File[]) => void): (event: DragEvent) => void {
    return (event) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      event.stopPropagation();
      handle([...event.dataTransfer.files]);
    };
  }

  function drop(files: File[]): void {
    depth = 0;
    window.shell.open(files.map((file) => window.shell.pathOf(file)).filter(Boolean));
  }
</script>

<svelte:window
  ondragentercapture={forFiles(() => depth++)}
  ondragleavecapture={forFiles(() => (depth = Math.max(0, depth - 1)))}
  ondragovercapture={forFiles(() => undefined)}
  ondropcapture={forFiles(drop)}
/>

{#if depth > 0}
  <div role="status"><h2>Drop to open</h2></div>
{/if}

<style>
  div {
    position: fixed;
    z-index: 100;
    inset: var(--space-2);
    display: grid;
    place-items: center;
    border: 2px dashed var(--accent);
    border-radius: calc(2 * var(--radius));
    background: color-mix(in srgb, var(--bg-selected) 88%, transparent);
    pointer-events: none;
  }
</style>
