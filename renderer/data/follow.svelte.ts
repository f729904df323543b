import { untrack } from 'svelte';
import type { Selection } from '../../main/asset/address';
import type { Session } from '../session/session.svelte';

/**
 * Calls `onselection` once for each new selection. A view that is mounted again does not hear of one that it has already
 * followed, and so stays where the user left it. Call this while a component initialises.
 */
export function follow(
  session: () => Session,
  view: string,
  onselection: (selection: Selection, origin: string | undefined) => void,
): void {
  $effect(() => {
    const { selection } = session();
    untrack(() => {
      const followed = session().keep<{ selection?: Selection }>(`${view}-followed`, () => ({}));
      if (!selection || selection === followed.selection) return;
      // What was selected while the view was hidden is new to it, even if a reload came after.
      const missed = JSON.stringify(selection.address) !== JSON.stringify(followed.selection?.address);
      followed.selection = selection;
      onselection(selection, missed && session().origin === 'reload' ? undefined : session().origin);
    });
  });
}
