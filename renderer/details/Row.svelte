<script lang="ts">
  import Pencil from '@lucide/svelte/icons/pencil';
  import type { Address } from '../../main/asset/address';
  import type { DetailRow } from '../../main/asset/details';
  import { printable } from '../../main/common/text';
  import ValueEditor from '../edit/ValueEditor.svelte';
  import Thumbnail from '../images/Thumbnail.svelte';
  import type { Session } from '../session/session.svelte';
  import Breakable from '../ui/Breakable.svelte';
  import IconButton from '../ui/IconButton.svelte';

  interface Props {
    session: Session;
    row: DetailRow;
    /** Shows the row's note, which is otherwise a tooltip. */
    explained: boolean;
    onfollow: (link: Address) => void;
    onmenu: (event: MouseEvent) => void;
  }

  const { session, row, explained, onfollow, onmenu }: Props = $props();

  const { link, color, matrix, image, note } = $derived(row);
  const value = $derived(printable(row.value));
  const AXES = [0, 1, 2, 3];
  const pointer = $derived(session.connection?.isEditable ? row.pointer : undefined);
  let pencil = $state<HTMLElement>();

  function stopEditing(): void {
    pencil?.querySelector('button')?.focus();
    session.edited = undefined;
  }

  /** Short enough for four across a narrow pane, yet never 0 for what is not. */
  function elementText(element: number): string {
    const size = Math.abs(element);
    if (size > 0 && size < 1e-3) return element.toExponential(0);
    return String(Number(element.toFixed(size < 100 ? 4 : 2)));
  }
</script>

<!-- svelte-ignore a11y_no_static_element_interactions (from the keyboard the menu is that of the selection) -->
<div class="row" oncontextmenu={onmenu} title={note && !explained ? printable(note) : undefined}>
  <dt><Breakable text={printable(row.label)} /></dt>
  <dd class={{ whole: matrix }}>
    {#if pointer}
      <span class="pencil" data-pointer={pointer} bind:this={pencil}>
        <IconButton
          icon={Pencil}
          label="Edit {printable(row.label)}"
          pressed={session.edited === pointer}
          onclick={() => (session.edited = session.edited === pointer ? undefined : pointer)}
        />
      </span>
    {/if}
    {#if matrix}
      <table aria-label={row.label}>
        <tbody>
          {#each AXES as line (line)}
            <tr>
              {#each AXES as column (column)}
                {const element = $derived(matrix[column * 4 + line] ?? NaN)}
                <td title={String(element)}>{elementText(element)}</td>
              {/each}
            </tr>
          {/each}
        </tbody>
      </table>
    {:else}
      {#if color}
        <span class="swatch" style:background="color(srgb-linear {color.slice(0, 3).join(' ')} / {color[3] ?? 1})"
        ></span>
      {/if}
      {#if link}
        <button class="link" onclick={() => onfollow(link)}><Breakable text={value || 'Show'} /></button>
      {:else}
        <span class={{ muted: row.isDefault }}><Breakable text={value} /></span>
      {/if}
      {#if row.isDefault}<span class="default muted">default</span>{/if}
      {#if row.aside}<p class="muted">{printable(row.aside)}</p>{/if}
    {/if}
    {#if image}<div class="thumbnail"><Thumbnail {session} {image} size={96} /></div>{/if}
  </dd>
  {#if pointer && session.edited === pointer}
    <dd class="whole"><ValueEditor {session} {pointer} label={printable(row.label)} onclose={stopEditing} /></dd>
  {/if}
  {#if note && explained}<dd class="note whole muted">{printable(note)}</dd>{/if}
</div>

<style>
  .row {
    position: relative;
    display: grid;
    grid-column: 1 / -1;
    grid-template-columns: subgrid;
    padding-top: 5px;
  }

  dt {
    color: var(--text-muted);
    min-width: 72px;
  }

  .whole {
    grid-column: 1 / -1;
    overflow-x: auto;
  }

  td {
    width: 25%;
    padding-left: var(--space-1);
  }

  /* It takes no room, so that rows stay as dense as they are without it. */
  .pencil {
    position: absolute;
    top: 2px;
    right: calc(-1 * var(--space-3));
    border-radius: var(--radius);
    background: var(--bg);
    opacity: 0;
  }

  .row:hover .pencil,
  .row:focus-within .pencil {
    opacity: 1;
  }

  .note {
    font-size: var(--text-small);
    line-height: 1.3;
  }

  .swatch {
    display: inline-block;
    width: 12px;
    height: 12px;
    margin-right: 2px;
    border: 1px solid var(--border-strong);
    border-radius: 3px;
    vertical-align: -2px;
  }

  .default {
    padding: 0 var(--space-1);
    border: 1px solid var(--border);
    border-radius: var(--radius);
    font-size: 10px;
    white-space: nowrap;
  }

  .thumbnail {
    margin: var(--space-1) 0;
  }

  table {
    width: 100%;
    margin: 2px 0;
    padding: 2px var(--space-1);
    border-radius: var(--radius);
    background: var(--bg-bar);
    font: var(--text-small) / 1.35 var(--font-mono);
    text-align: end;
    white-space: nowrap;
  }

  /* Two columns would leave a number too little room, so a long value goes under its label. */
  @container (width < 210px) {
    .row {
      display: flex;
      flex-wrap: wrap;
      column-gap: var(--space-2);
      min-width: 0;
    }

    .whole {
      width: 100%;
    }

    table {
      padding-inline: 0;
      font-size: 9px;
    }
  }
</style>
