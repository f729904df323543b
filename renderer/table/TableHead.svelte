<script lang="ts">
  import { plural, printable } from '../../main/common/text';
  import type { LineOrder } from '../../main/host/api/table';
  import type { Group, Layout } from './layout';

  interface Props {
    layout: Layout;
    inSight: { group: Group; columns: number[] }[];
    sort: LineOrder['sort'];
  }

  const { layout, inSight, sort }: Props = $props();

  const { groups, gutter, noun } = $derived(layout);
  /** Tables side by side need their names over their columns', unless each has only the one column. */
  const twoLines = $derived(groups.length > 1 && groups.some(({ arrangement }) => arrangement.headings.length > 1));

  function describe({ label, info }: Group): string {
    return `${label}: ${plural(info.rows, 'row')} of ${info.type}${info.normalized ? ', normalised' : ''}`;
  }
</script>

<div role="row" aria-rowindex="1" class={['head', { twoLines }]} style:width="{gutter + layout.width}px">
  <span role="columnheader" class="corner" data-column="-1" style:width="{gutter}px">{noun}</span>
  {#each inSight as { group, columns } (group.first)}
    {const { headings } = $derived(group.arrangement)}
    {const named = $derived(groups.length > 1 && headings.length === 1 && !group.across)}
    {#if twoLines && !named}
      <span
        class="name first"
        aria-hidden="true"
        title={describe(group)}
        style:left="{gutter + group.left}px"
        style:width="{group.width}px"
      >
        <b style:left="{gutter + 6}px">{printable(group.label)}</b>
      </span>
    {/if}
    {#each columns as column (column)}
      {const sorted = $derived(sort?.column === group.first + column ? sort : undefined)}
      <span
        role="columnheader"
        class={[
          'heading ellipsis',
          { first: column === 0, words: group.info.type === 'string' || group.joints || group.hasPoints },
        ]}
        aria-label={named ? undefined : `${group.label} ${headings[column]}`}
        aria-sort={sorted && (sorted.descending ? 'descending' : 'ascending')}
        title="{printable(headings[column] ?? '')} of {describe(group)}. Click to sort."
        data-column={group.first + column}
        style:text-indent={group.hasPoints && !group.across ? `${(group.wholeDigits - 1) * 6.7}px` : undefined}
        style:left="{gutter + group.left + column * group.columnWidth}px"
        style:width="{group.columnWidth}px"
      >
        {#if named}<b>{printable(group.label)}</b>{:else}{printable(headings[column] ?? '')}{/if}
        {#if sorted}<b aria-hidden="true">{sorted.descending ? '↓' : '↑'}</b>{/if}
      </span>
    {/each}
  {/each}
</div>

<style>
  .head {
    position: relative;
    flex: none;
    min-width: 100%;
    height: 21px;
    border-bottom: 1px solid var(--border);
    background: var(--bg-bar);
    color: var(--text-muted);
    font-size: var(--text-small);
    line-height: 20px;
    white-space: nowrap;
  }

  .twoLines {
    height: 33px;
    padding-top: 16px;
    line-height: 16px;
  }

  span {
    position: absolute;
    bottom: 0;
    padding: 0 6px;
    text-align: right;
  }

  [role='columnheader'] {
    cursor: pointer;
    user-select: none;
  }

  .heading:hover {
    background: var(--bg-hover);
  }

  .corner {
    position: sticky;
    left: 0;
    z-index: 1;
    display: block;
    background: inherit;
    box-shadow:
      0 -16px var(--bg-bar),
      1px 0 var(--border);
  }

  .head:not(.twoLines) .corner {
    box-shadow: 1px 0 var(--border);
  }

  .name {
    inset-block: 0 auto;
    overflow: clip;
  }

  .name,
  .words {
    text-align: left;
  }

  b {
    color: var(--text);
    font-weight: 600;
  }

  .name b {
    position: sticky;
  }

  .first {
    box-shadow: inset 1px 0 var(--border);
  }
</style>
