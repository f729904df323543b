<script lang="ts">
  import type { Sheet } from '../../main/asset/address';
  import { messageOf, printable } from '../../main/common/text';
  import { Activity } from '../data/activity.svelte';
  import ActivityBar from '../data/ActivityBar.svelte';
  import { follow } from '../data/follow.svelte';
  import type { Host } from '../session/host';
  import type { Session } from '../session/session.svelte';
  import PaneState from '../ui/PaneState.svelte';
  import { request } from '../ui/request.svelte';
  import type { ScrollPosition } from '../ui/scroll-position.svelte';
  import Select from '../ui/Select.svelte';
  import type { KnownTable } from './layout';
  import SheetView from './SheetView.svelte';
  import { TableState, type Marks } from './table-state.svelte';

  interface Props {
    session: Session;
    /** Picks out the values that differ in a comparison. */
    marks?: Marks;
    /** Give two tables the same one, and they scroll together. */
    position?: ScrollPosition;
  }

  interface Loaded {
    /** What was asked for. */
    key: string;
    host: Host;
    sheet: Sheet;
    tables: KnownTable[];
    failures: string[];
  }

  const { session, marks, position }: Props = $props();

  const view = $derived(session.keep('table', () => new TableState()));
  // An export goes on while another tab of the pane is shown.
  const activity = $derived(session.keep('table-activity', () => new Activity()));
  /** As text, so that a new selection in the same sheet fetches nothing again. */
  const wanted = $derived(JSON.stringify(view.sheet));
  const shown = request(() => {
    const host = session.connection?.host;
    return host && wanted ? load(host, wanted) : undefined;
  });

  follow(
    () => session,
    'table',
    (selection, origin) => {
      if (origin !== 'table') activity.dismiss();
      view.follow(selection, origin);
    },
  );

  /** One table that cannot be opened does not hide its neighbours. */
  async function load(host: Host, key: string): Promise<Loaded> {
    await session.afterPicture;
    const { title, tables: listed } = JSON.parse(key) as Sheet;
    const failures: string[] = [];
    const opened = listed.map(async (table): Promise<KnownTable[]> => {
      try {
        const [info, wholeDigits] = await Promise.all([host.tableInfo(table.id), host.tableWholeDigits(table.id)]);
        return [{ ...table, info, wholeDigits }];
      } catch (error) {
        failures.push(`${table.label}: ${messageOf(error)}`);
        return [];
      }
    });
    const tables = (await Promise.all(opened)).flat();
    const sheet = { title, tables: listed.filter(({ id }) => tables.some((table) => table.id === id)) };
    return { key, host, sheet, tables, failures };
  }
</script>

{#snippet chooser()}
  {#if view.sheets.length > 1}
    <Select
      label="Sheet"
      options={view.sheets.map(({ title }, value) => ({ value, label: printable(title) }))}
      bind:value={() => view.index, (index: number) => view.showSheet(index)}
    />
  {:else}
    <b class="ellipsis" title={view.sheet?.title}>{printable(view.sheet?.title ?? '')}</b>
  {/if}
{/snippet}

<div class="view table-view">
  {#if !view.sheet}
    <PaneState state="empty" message="Select an accessor, a mesh or an attribute to see its values." />
  {:else if !shown.value}
    <PaneState state={shown.error ? 'failed' : 'loading'} message={shown.error} />
  {:else}
    {const { key, failures, ...loaded } = $derived(shown.value)}
    {#if loaded.tables.length === 0}
      <PaneState state={failures[0] ? 'failed' : 'empty'} message={failures[0] ?? 'There are no values here.'}>
        {@render chooser()}
      </PaneState>
    {:else}
      <SheetView {...loaded} isStale={key !== wanted} {session} {view} {activity} {marks} {position}>
        {@render chooser()}
      </SheetView>
      {#if failures.length > 0}<p class="ellipsis" title={failures.join('\n')}>Not shown: {failures.join(' ')}</p>{/if}
    {/if}
  {/if}
  <ActivityBar {activity} />
</div>

<style>
  .table-view {
    position: relative;
  }

  b {
    font-weight: 600;
  }

  p {
    flex: none;
    padding: 2px var(--space-2);
    border-top: 1px solid var(--border);
    color: var(--error);
  }
</style>
