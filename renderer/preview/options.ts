/** A table of labels as the options of a Select. */
export function optionsOf<Key extends string>(labels: Record<Key, string>): { value: Key; label: string }[] {
  return (Object.entries(labels) as [Key, string][]).map(([value, label]) => ({ value, label }));
}

/** A list of labels as options, numbered from `first`. */
export function numbered(labels: readonly string[], first = 0): { value: number; label: string }[] {
  return labels.map((label, index) => ({ value: first + index, label }));
}
