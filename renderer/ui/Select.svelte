<script lang="ts" generics="Value">
  interface Props {
    label: string;
    options: readonly { value: Value; label: string }[];
    value: Value;
    disabled?: boolean;
    onchange?: (value: Value) => void;
  }

  let { label, options, value = $bindable(), disabled, onchange }: Props = $props();

  function choose(chosen: Value): void {
    value = chosen;
    onchange?.(chosen);
  }
</script>

<select aria-label={label} title={label} {disabled} bind:value={() => value, choose}>
  {#each options as option, index (index)}
    <option value={option.value}>{option.label}</option>
  {/each}
</select>

<style>
  select {
    max-width: 240px;
    padding: 0 var(--space-1);
    text-overflow: ellipsis;
  }
</style>
