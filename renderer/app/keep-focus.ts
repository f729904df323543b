import { focusPane, isReachable, reachable } from '../workspace/focus';

const PLACES = '[data-stop], main > [role="tabpanel"], main';

/**
 * Keeps the keyboard from being dropped on the page, where no key does anything. When what had it is removed, hidden or
 * disabled, or a click lands on nothing that takes it, it goes to the same pane, or else to the first in view.
 */
export function keepFocus(): void {
  let holder: Element | undefined;
  let pane: Element | null | undefined;
  let isScheduled = false;

  function restore(): void {
    const active = document.activeElement;
    if (active && active !== document.body && isReachable(active)) {
      holder = active;
      return;
    }
    const inView = document.querySelector('main > [role="tabpanel"]:not([inert])') ?? document.querySelector('main');
    const isInView = pane && pane.matches('[data-stop]') && isReachable(pane);
    const place = isInView ? pane : inView && (reachable(inView, '[data-stop]')[0] ?? inView);
    // A workspace that is still being filled has no place for it yet, and the next change tries again.
    if (place && !place.querySelector('[data-opening]')) focusPane(place);
  }

  function check(): void {
    isScheduled = false;
    if (!holder || !isReachable(holder)) restore();
  }

  function afterClick({ target }: Event): void {
    if (document.activeElement !== document.body) return;
    pane = (target as Element).closest(PLACES) ?? pane;
    restore();
  }

  document.addEventListener('focusin', ({ target }) => {
    holder = target as Element;
    pane = holder.closest(PLACES) ?? pane;
  });
  document.addEventListener('click', afterClick);
  document.addEventListener('auxclick', afterClick);
  // A popover that closes hides what is in it without any change to the page.
  document.addEventListener('toggle', check, { capture: true });
  new MutationObserver(() => {
    // A button that is disabled for only a moment has still lost the keyboard.
    if (holder?.closest('[inert], :disabled')) holder = undefined;
    // After the frame, when asking what is visible costs no layout of its own.
    if (!isScheduled) requestAnimationFrame(() => setTimeout(check));
    isScheduled = true;
  }).observe(document.body, { childList: true, subtree: true, attributeFilter: ['inert', 'disabled', 'hidden'] });
}
