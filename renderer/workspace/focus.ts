/** In order of preference: a view's content, and then its tab. */
const TARGETS = ['[tabindex="0"]:not([role="tab"]), .monaco-editor [role="textbox"]', '[role="tab"][tabindex="0"]'];

function reachable(root: Element, selector: string): HTMLElement[] {
  return [...root.querySelectorAll<HTMLElement>(selector)].filter(
    (element) => !element.closest('[inert]') && element.checkVisibility({ visibilityProperty: true }),
  );
}

/** Moves the keyboard to the next pane (1) or the one before (-1). */
export function focusPane(workspace: Element, step: number): void {
  const panes = reachable(workspace, '[data-stop]');
  const current = panes.findIndex((pane) => pane.contains(document.activeElement));
  const pane = panes.at((current < 0 && step < 0 ? -1 : current + step) % panes.length);
  if (pane) TARGETS.flatMap((selector) => reachable(pane, selector))[0]?.focus();
}
