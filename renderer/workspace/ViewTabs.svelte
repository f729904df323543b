<!-- @component A pane of one or more views. Children go at the end of its bar. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Session } from '../session/session.svelte';
  import Tabs from '../ui/Tabs.svelte';
  import LazyView from './LazyView.svelte';
  import { VIEWS, type ViewId } from './views';

  interface Props {
    session: Session;
    label: string;
    ids: ViewId[];
    value: ViewId;
    /** Views wait for this, so that the tree is painted first. */
    ready: boolean;
    counts?: Partial<Record<ViewId, number>>;
    children?: Snippet;
  }

  let { session, label, ids, value = $bindable(), ready, counts, children }: Props = $props();

  const tabs = $derived(ids.map((id) => ({ id, title: VIEWS[id].title, count: counts?.[id] })));
</script>

<div class="view" data-stop>
  <Tabs {label} {tabs} bind:value {children} />
  <div class="stack">
    {#each ids as id (id)}
      <LazyView {id} {session} shown={ready && id === value} />
    {/each}
  </div>
</div>

<style>
  .stack {
    position: relative;
    flex: 1;
  }
</style>
