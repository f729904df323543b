<!-- @component What the selection is and what uses it, or with nothing selected, a summary of the file. -->
<script lang="ts">
  import MessageSquareText from '@lucide/svelte/icons/message-square-text';
  import { tick } from 'svelte';
  import type { Address } from '../../main/asset/address';
  import type { DetailRow, DetailSection } from '../../main/asset/details';
  import { printable } from '../../main/common/text';
  import { resultLabel } from '../../main/report/problem-words';
  import { showMenuFor } from '../commands/menu.svelte';
  import { copyText } from '../commands/selection-commands';
  import { validationOf } from '../problems/validation.svelte';
  import type { Session } from '../session/session.svelte';
  import Breakable from '../ui/Breakable.svelte';
  import IconButton from '../ui/IconButton.svelte';
  import PaneState from '../ui/PaneState.svelte';
  import { Remembered } from '../ui/remembered.svelte';
  import { request } from '../ui/request.svelte';
  import Toolbar from '../ui/Toolbar.svelte';
  import { findsWith } from '../workspace/find';
  import { describeFile } from './file-details';
  import { gravestProblems, problemsOf } from './problem-lines';
  import ProblemLines from './ProblemLines.svelte';
  import { sectionKey, withRowInPlace } from './row-in-place';
  import Row from './Row.svelte';

  const { session }: { session: Session } = $props();

  const explained = new Remembered<boolean>('details:explained', true);
  let article = $state<HTMLElement>();
  let filterField = $state<HTMLInputElement>();
  /** The field is shown only while this is set. */
  let filter = $state<string>();

  const described = request(() => {
    const { selection, connection } = session;
    if (!connection) return undefined;
    const asked = selection ? connection.host.describe(selection) : describeFile(connection);
    return asked.then((details) => ({ details, selection }));
  });
  const title = $derived(described.value?.details.title);
  const validation = $derived(validationOf(session));
  let lastShown: DetailSection[] = [];
  const sections = $derived.by(() => {
    const all = [...(session.moment ? [session.moment] : []), ...(described.value?.details.sections ?? [])];
    const sought = filter?.trim().toLowerCase() ?? '';
    const isKept = ({ label, value }: DetailRow): boolean => `${label} ${value}`.toLowerCase().includes(sought);
    const kept = all.map(({ title, rows }) => ({ title, rows: rows.filter(isKept) })).filter(({ rows }) => rows.length);
    return (lastShown = session.edited ? withRowInPlace(kept, lastShown, session.edited) : kept);
  });

  $effect(() => {
    if (title) article?.scrollTo(0, 0);
  });

  // Once its control is closed, a value that is no longer a default moves, and the keyboard goes with its pencil.
  $effect.pre(() => {
    void sections;
    const pointer = document.activeElement?.closest<HTMLElement>('.pencil')?.dataset.pointer;
    if (pointer === undefined || !article?.contains(document.activeElement)) return;
    const selector = `[data-pointer="${CSS.escape(pointer)}"] button`;
    void tick().then(() => article?.querySelector<HTMLElement>(selector)?.focus());
  });

  function follow(link: Address): void {
    // The link is about to be replaced, and would take the keyboard's place with it.
    article?.focus();
    void session.select(link, 'details');
  }

  async function startFiltering(): Promise<void> {
    filter ??= '';
    await tick();
    filterField?.select();
  }

  function filterKey(event: KeyboardEvent): void {
    if (event.key !== 'Escape') return;
    event.preventDefault();
    filter = undefined;
    article?.focus();
  }

  /** Below a row's own commands come those for what it leads to, or else for the selection. */
  function rowMenu(event: MouseEvent, { label, value, aside, matrix, link }: DetailRow): void {
    const hex = /#[\dA-F]{6}/.exec(aside ?? '')?.[0];
    void showMenuFor(event, session, link ?? session.selection?.address, [
      { label: `Copy ${label}`, run: () => copyText(matrix?.join(', ') ?? value, label) },
      ...(hex ? [{ label: `Copy ${hex}`, run: () => copyText(hex, hex) }] : []),
    ]);
  }
</script>

{#if described.error}
  <PaneState state="failed" message={described.error} />
{:else if described.value}
  {const { details, selection } = $derived(described.value)}
  {#if filter !== undefined}
    <Toolbar label="Filter">
      <input
        bind:this={filterField}
        bind:value={filter}
        aria-label="Filter the details"
        placeholder="Filter"
        spellcheck="false"
        onkeydown={filterKey}
        onblur={() => (filter ||= undefined)}
      />
    </Toolbar>
  {/if}
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (it is scrolled from the keyboard) -->
  <article
    bind:this={article}
    tabindex="0"
    aria-label={selection ? 'Details of the selection' : 'Summary of the file'}
    {@attach findsWith(startFiltering)}
  >
    <header>
      <h2><Breakable text={printable(details.title)} /></h2>
      {#if selection}
        <IconButton
          icon={MessageSquareText}
          label="Explanations"
          pressed={explained.value}
          onclick={() => (explained.value = !explained.value)}
        />
      {/if}
    </header>
    {#if details.subtitle}<p class="muted">{printable(details.subtitle)}</p>{/if}
    {#if selection}<ProblemLines lines={problemsOf(selection, validation.groups)} onfollow={follow} />{/if}
    {#each sections as { title, rows }, index (sectionKey(sections, index))}
      <h3>{printable(title)}</h3>
      <dl>
        {#each rows as row, index (row.pointer ?? index)}
          <Row {session} {row} explained={explained.value} onfollow={follow} onmenu={(event) => rowMenu(event, row)} />
        {/each}
      </dl>
      {#if !selection && index === 0}{@render verdict()}{/if}
    {:else}
      {#if filter}<p class="muted" role="status">Nothing here matches.</p>{/if}
    {/each}
  </article>
{:else}
  <PaneState state="loading" />
{/if}

{#snippet verdict()}
  <h3>Problems</h3>
  <p class="verdict">
    {#if validation.status === 'done'}
      Validated: {resultLabel(validation)}.
    {:else}
      {validation.status === 'running' ? 'Validating…' : 'Validation did not finish.'}
    {/if}
  </p>
  <ProblemLines lines={gravestProblems(validation.groups)} onfollow={follow} />
{/snippet}

<style>
  article {
    container-type: inline-size;
    flex: 1;
    min-height: 0;
    padding: var(--space-2) var(--space-3) var(--space-4);
    overflow: hidden auto;
    overflow-wrap: anywhere;
  }

  input {
    flex: 1;
  }

  header {
    display: flex;
    align-items: start;
  }

  h2 {
    flex: 1;
    padding: 2px 0;
  }

  h3 {
    margin-top: var(--space-3);
    padding-bottom: 3px;
    border-bottom: 1px solid var(--border);
  }

  dl {
    display: grid;
    grid-template-columns: fit-content(50%) 1fr;
    column-gap: var(--space-3);
  }

  .verdict {
    padding-top: 5px;
  }
</style>
