<!-- @component What one table's columns hold, beside what is declared of them. A figure leads to the row that has it. -->
<script lang="ts">
  import { normalize, type CellPlace, type TableInfo } from '../../main/asset/table';
  import { formatCount, formatNumber, formatValue, messageOf, plural, printable } from '../../main/asset/text';
  import type { Statistics } from '../../main/host/api/table';
  import type { Host } from '../session/host';

  interface Props {
    host: Host;
    info: TableInfo;
    label: string;
    raw: boolean;
    onselect: (cell: CellPlace) => void;
  }

  const { host, info, label, raw, onselect }: Props = $props();

  const MOST_COLUMNS = 64;

  let found = $state.raw<Statistics>();
  const names = $derived(info.columns.slice(0, MOST_COLUMNS));
  const complete = $derived(found?.done && !found.error);

  $effect(() => {
    let wanted = true;
    found = undefined;
    async function scan(from: Host, id: string, stored: boolean): Promise<void> {
      for (let done = false; wanted && !done;) {
        const step = await from
          .tableStatistics(id, stored)
          .catch((error: unknown) => ({ rows: 0, done: true, error: messageOf(error), columns: [] }));
        if (wanted) found = step;
        done = step.done;
      }
    }
    void scan(host, info.id, raw || !info.normalized);
    return () => (wanted = false);
  });

  /** Bounds are declared in stored values, and those of floats are compared as float32. */
  function declared(bound: 'min' | 'max', column: number): number | undefined {
    const value = info[bound]?.[column];
    if (value === undefined) return undefined;
    if (info.type === 'float32') return Math.fround(value);
    return raw ? value : normalize(Float64Array.of(value), info)[0];
  }
</script>

{#snippet link(text: string, row: number, column: number)}
  <button class="link" title="Go to row {formatCount(row)}" onclick={() => onselect({ row, column })}>{text}</button>
{/snippet}

<!-- svelte-ignore a11y_no_noninteractive_tabindex (it is scrolled from the keyboard) -->
<section aria-label="Column statistics" aria-busy={!found?.done} tabindex="0">
  <table>
    <thead>
      <tr>
        <th scope="col" class="ellipsis" title={label}><b>{printable(label)}</b></th>
        {#each names as name, column (column)}<th scope="col">{printable(name)}</th>{/each}
      </tr>
    </thead>
    <tbody>
      {#each ['min', 'max'] as const as bound (bound)}
        <tr>
          <th scope="row">{bound}</th>
          {#each names.keys() as column (column)}
            {const extreme = $derived(found?.columns[column]?.[bound])}
            <td>
              {#if extreme}{@render link(formatValue(extreme.value, info.type), extreme.row, column)}{/if}
            </td>
          {/each}
        </tr>
        {#if info[bound]}
          <tr>
            <th scope="row">declared {bound}</th>
            {#each names.keys() as column (column)}
              {const value = $derived(declared(bound, column))}
              {const wrong = $derived(complete && value !== Number(found?.columns[column]?.[bound]?.value))}
              <td class={{ wrong }} title={wrong ? `Not the ${bound} of the data` : undefined}>
                {wrong ? '≠ ' : ''}{formatValue(value, info.type)}
              </td>
            {/each}
          </tr>
        {/if}
      {/each}
      <tr>
        <th scope="row">mean</th>
        {#each names.keys() as column (column)}
          {const mean = $derived(found?.columns[column]?.mean)}
          <td>{mean === undefined ? '' : formatNumber(mean)}</td>
        {/each}
      </tr>
      <tr>
        <th scope="row">NaN</th>
        {#each names.keys() as column (column)}
          {const { nans, firstNan } = $derived(found?.columns[column] ?? {})}
          <td class={{ wrong: nans }}>
            {#if nans && firstNan !== undefined}{@render link(formatCount(nans), firstNan, column)}{:else}{nans}{/if}
          </td>
        {/each}
      </tr>
    </tbody>
  </table>
  {#if found?.error}
    <p class="wrong">Counted {plural(found.rows, 'row')}. {found.error}</p>
  {:else if found && !found.done}
    <p><progress aria-label="Rows counted" value={found.rows} max={info.rows}></progress></p>
  {/if}
</section>

<style>
  section {
    flex: none;
    max-width: 48%;
    overflow: auto;
    border-left: 1px solid var(--border);
    font-size: var(--text-small);
  }

  table {
    min-width: 100%;
    border-spacing: 0;
    line-height: 20px;
    text-align: right;
    white-space: nowrap;
  }

  th,
  td {
    padding: 0 6px;
  }

  th {
    background: var(--bg);
    color: var(--text-muted);
    font-weight: normal;
  }

  thead th {
    border-bottom: 1px solid var(--border);
    background: var(--bg-bar);
  }

  th:first-child {
    position: sticky;
    left: 0;
    max-width: 110px;
    text-align: left;
  }

  b {
    color: var(--text);
    font-weight: 600;
  }

  p {
    width: 0;
    min-width: 100%;
    padding: 0 6px;
  }

  progress {
    width: 100%;
  }

  .wrong,
  .wrong button {
    color: var(--error);
  }
</style>
