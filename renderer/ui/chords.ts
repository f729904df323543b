const IS_MAC = window.shell.platform === 'darwin';

/** A chord as the platform writes it. */
export function chordLabel(chord: string): string {
  return chord.replace('Mod+', IS_MAC ? '⌘' : 'Ctrl+').replace('Arrow', '');
}

/** On macOS, Option and an arrow moves by words. */
export const [BACK, FORWARD] = IS_MAC ? ['Mod+[', 'Mod+]'] : ['Alt+ArrowLeft', 'Alt+ArrowRight'];

/** Such as `Mod+Shift+M`, where `Mod` is Command on macOS and Control elsewhere. */
export function chordOf({ key, metaKey, ctrlKey, altKey, shiftKey }: KeyboardEvent): string {
  const name = key.length === 1 ? key.toUpperCase() : key;
  return [(IS_MAC ? metaKey : ctrlKey) && 'Mod', altKey && 'Alt', shiftKey && 'Shift', name].filter(Boolean).join('+');
}
