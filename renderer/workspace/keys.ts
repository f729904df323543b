const IS_MAC = window.shell.platform === 'darwin';

/** How the platform writes the modifier of its shortcuts. */
export const MODIFIER = IS_MAC ? '⌘' : 'Ctrl+';

/** Such as `Mod+Shift+M`, where `Mod` is Command on macOS and Control elsewhere. */
export function chordOf({ key, metaKey, ctrlKey, altKey, shiftKey }: KeyboardEvent): string {
  const name = key.length === 1 ? key.toUpperCase() : key;
  return [(IS_MAC ? metaKey : ctrlKey) && 'Mod', altKey && 'Alt', shiftKey && 'Shift', name].filter(Boolean).join('+');
}
