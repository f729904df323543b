<script lang="ts">
  import type { ToleranceChoice } from '../../main/host/api/compare';
  import Select from '../ui/Select.svelte';

  let { value = $bindable() }: { value: ToleranceChoice } = $props();

  const OPTIONS = [
    { value: 'exact', label: 'Exact' },
    { value: 'noise', label: 'Float noise' },
    { value: 'lossy', label: 'Lossy compression' },
    { value: 'metres', label: 'A distance' },
  ] as const;
  const FIRST_DISTANCE = 0.001;
</script>

<span class="muted" aria-hidden="true">Tolerance</span>
<Select
  label="Tolerance"
  options={OPTIONS}
  value={typeof value === 'number' ? 'metres' : value}
  onchange={(choice: (typeof OPTIONS)[number]['value']) => (value = choice === 'metres' ? FIRST_DISTANCE : choice)}
/>
{#if typeof value === 'number'}
  <label>
    <input
      type="number"
      required
      min="0"
      step="any"
      {value}
      onchange={({ currentTarget: field }) => field.reportValidity() && (value = field.valueAsNumber)}
    />
    metres
  </label>
{/if}

<style>
  input {
    width: 80px;
  }
</style>
