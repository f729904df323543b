const IS_MAC = window.shell.platform === 'darwin';

/** Writes `Mod+O` as the platform does. */
export function keyLabel(keys: string): string {
  return keys.replaceAll('Mod', IS_MAC ? 'Cmd' : 'Ctrl');
}

/** The workspace in view listens for this key itself, so a menu or a button need only press it. */
export function pressGoTo(): void {
  const keys = { key: 'p', code: 'KeyP', ctrlKey: !IS_MAC, metaKey: IS_MAC };
  document.body.dispatchEvent(new KeyboardEvent('keydown', { ...keys, bubbles: true, cancelable: true }));
}

/** By group: what a shortcut does, and its keys. */
export const SHORTCUTS: Record<string, Record<string, string>> = {
  Files: {
    Open: 'Mod+O',
    'Compare with another file': 'Mod+Shift+O',
    'Compare with previous export': 'Mod+Shift+E',
    Reload: 'Mod+R',
  },
  Tabs: {
    Close: 'Mod+W',
    Next: 'Ctrl+Tab',
    Previous: 'Ctrl+Shift+Tab',
    'Move left': 'Ctrl+Shift+PageUp',
    'Move right': 'Ctrl+Shift+PageDown',
  },
  Selection: {
    'Go to a name or pointer': 'Mod+P',
    Back: IS_MAC ? 'Cmd+[' : 'Alt+Left',
    Forward: IS_MAC ? 'Cmd+]' : 'Alt+Right',
  },
  Window: {
    'Zoom in, out, reset': 'Mod+=, Mod+-, Mod+0',
    'This sheet': 'Mod+/',
  },
};
