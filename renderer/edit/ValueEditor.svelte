<!-- @component The control for one JSON value. Each change is an edit at once. Enter or Escape closes it. -->
<script lang="ts">
  import { onMount } from 'svelte';
  import { Color } from 'three/src/math/Color.js';
  import { messageOf, printable } from '../../main/common/text';
  import type { Field } from '../../main/host/api/edit';
  import type { Session } from '../session/session.svelte';
  import { chordOf } from '../ui/chords';
  import { request } from '../ui/request.svelte';
  import { editingOf } from './editing.svelte';

  interface Props {
    session: Session;
    pointer: string;
    label: string;
    onclose: () => void;
  }

  const { session, pointer, label, onclose }: Props = $props();

  const FRACTION_STEPS: Record<string, number> = { ArrowUp: 0.05, ArrowDown: -0.05 };
  const JSON_NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?(e[+-]?\d+)?$/i;

  const asked = request(() => session.connection?.host.editField(pointer).then((field) => ({ field })));
  let field = $state.raw<Field>();
  let failure = $state<string>();
  let isCancelled = false;
  /** The last that was set, until the field has caught up with it. */
  let values = $derived(field && 'values' in field ? field.values : []);
  let written = $derived(field && 'text' in field ? field.text : '');

  // An answer from between two edits is out of date, and would undo the second in the control.
  $effect(() => {
    if (!asked.loading && !editingOf(session).waiting) field = asked.value?.field;
  });

  onMount(() => void session.connection?.host.editPrepare().catch(() => undefined));

  function set(text: string | undefined): void {
    const change = { pointer, text };
    failure = undefined;
    editingOf(session)
      .apply((host) => host.editValue(change), pointer)
      .catch((error: unknown) => (failure = messageOf(error)));
  }

  /** What is typed is kept digit for digit where JSON allows that. */
  function numberIn(input: HTMLInputElement): string | undefined {
    if (input.value && input.validity.valid)
      return JSON_NUMBER.test(input.value) ? input.value : String(input.valueAsNumber);
    failure = input.validationMessage || 'Type a number.';
    return undefined;
  }

  function setNumber(input: HTMLInputElement): void {
    const text = numberIn(input);
    if (text) set((written = text));
  }

  function setValues(next: number[]): void {
    values = next;
    set(JSON.stringify(next));
  }

  function setElement(input: HTMLInputElement, index: number): void {
    const text = numberIn(input);
    if (text) setValues(values.with(index, Number(text)));
  }

  /** The picker works in sRGB, and glTF's factors are linear. */
  function setColor(hex: string): void {
    const linear = new Color(hex).toArray().map((value) => Number(value.toPrecision(4)));
    setValues([...linear, ...values.slice(3)]);
  }

  /** The browser would step by 1, which is the whole range. */
  function stepFraction(event: KeyboardEvent, input: HTMLInputElement): void {
    event.preventDefault();
    const stepped = (input.valueAsNumber || 0) + (FRACTION_STEPS[event.key] ?? 0);
    input.value = String(Number(Math.min(1, Math.max(0, stepped)).toFixed(6)));
    input.dispatchEvent(new Event('change', { bubbles: true }));
  }

  /** Sets what has been typed, as leaving the field does, so that it is in a copy that is saved. */
  function commit(input: HTMLInputElement): void {
    input.blur();
    input.focus();
  }

  function keydown(event: KeyboardEvent): void {
    const input = event.target instanceof HTMLInputElement && event.target.type !== 'color' ? event.target : undefined;
    if (input && field?.isFraction && event.key in FRACTION_STEPS) return stepFraction(event, input);
    if (input && chordOf(event) === 'Mod+S') commit(input);
    // Leaving a field sets what was typed in it, which Escape must not.
    isCancelled = event.key === 'Escape';
    if (!isCancelled && (event.key !== 'Enter' || !input?.reportValidity())) return;
    event.preventDefault();
    onclose();
  }

  function focusFirst(element: HTMLElement): void {
    const first = element.querySelector<HTMLElement>('input, select');
    first?.focus();
    if (first instanceof HTMLInputElement && first.type !== 'color') first.select();
  }
</script>

{#if field}
  <!-- svelte-ignore a11y_no_noninteractive_element_interactions (the keys are those of the fields in it) -->
  <div
    role="group"
    aria-label="Edit {label}"
    onkeydown={keydown}
    onchangecapture={(event) => isCancelled && event.stopPropagation()}
    {@attach focusFirst}
  >
    {#if field.kind === 'choice'}
      <select aria-label={label} value={field.text} onchange={({ currentTarget }) => set(currentTarget.value)}>
        {#each field.choices as choice (choice.text)}<option value={choice.text}>
            {printable(choice.label)}
          </option>{/each}
      </select>
    {:else if field.kind === 'string'}
      <input
        aria-label={label}
        spellcheck="false"
        value={written}
        onchange={({ currentTarget }) => set(JSON.stringify((written = currentTarget.value)))}
      />
    {:else if 'text' in field}
      <input
        type="number"
        required
        aria-label={label}
        step={field.kind === 'integer' ? 1 : 'any'}
        min={field.kind === 'integer' ? 0 : undefined}
        value={written}
        onchange={({ currentTarget }) => setNumber(currentTarget)}
      />
    {:else}
      {#if field.kind === 'color'}
        <input
          type="color"
          aria-label="Pick {label}"
          value="#{new Color().fromArray(values).getHexString()}"
          oninput={({ currentTarget }) => setColor(currentTarget.value)}
        />
      {/if}
      <span class="vector" style:--columns={Math.min(4, values.length)}>
        {#each values as value, index (index)}
          <input
            type="number"
            required
            step="any"
            aria-label="{label} {field.kind === 'color' ? 'RGBA'[index] : index}"
            {value}
            onchange={({ currentTarget }) => setElement(currentTarget, index)}
          />
        {/each}
      </span>
    {/if}
    {#if field.isRemovable}<button type="button" class="link" onclick={() => set(undefined)}>Remove</button>{/if}
  </div>
{:else if asked.value && !asked.value.field}
  <p class="muted">This value is edited in Source.</p>
{/if}
{#if failure ?? asked.error}<p role="alert">{printable(failure ?? asked.error ?? '')}</p>{/if}

<style>
  /* They would step a factor or a length by 1. */
  [step='any']::-webkit-inner-spin-button {
    display: none;
  }

  div {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: var(--space-1) var(--space-2);
    padding: var(--space-1) 0;
  }

  div > select,
  div > input {
    flex: 1;
  }

  div > input[type='color'] {
    flex: 0 0 44px;
    height: var(--control-height);
    padding: 0 2px;
  }

  .vector {
    display: grid;
    flex: 1 1 100%;
    grid-template-columns: repeat(var(--columns), 1fr);
    gap: 2px;
    order: 1;
  }

  .vector input {
    width: 100%;
    padding: 0 var(--space-1);
  }

  .vector input::-webkit-inner-spin-button {
    appearance: none;
  }

  [role='alert'] {
    color: var(--error);
  }
</style>
