/** Sets a User Timing mark once what has just been put in the page is painted. The benchmark reads these. */
export function markPainted(name: 'structure-shown' | 'preview-drafted' | 'preview-shown' | 'validation-shown'): void {
  requestAnimationFrame(() => setTimeout(() => performance.mark(name)));
}
