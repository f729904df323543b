import { app, type BrowserWindow, type Details } from 'electron';
import type { Desktop } from './desktop';
import { log } from './log';

/** A page that dies again this soon is likely being killed by the tab in view. */
const REPEAT_MS = 30_000;

/** Brings back a page that died, and tells of a GPU process that did. A dead host is its own tab's business. */
export function recoverFromFaults(desktop: Desktop, window: BrowserWindow): void {
  let deaths: number[] = [];
  window.on('unresponsive', () => log('The page is not responding.'));
  window.webContents.on('render-process-gone', (_event, { reason, exitCode }) => {
    log(`The page stopped: ${reason}, code ${exitCode}.`);
    deaths = [...deaths.filter((time) => performance.now() - time < REPEAT_MS), performance.now()];
    // It cannot even show the welcome page.
    if (deaths.length > 3) return app.exit(1);
    const suspect = deaths.length > 1 ? desktop.tabs.active : undefined;
    if (suspect) desktop.tabs.activate(undefined);
    desktop.tell(
      suspect
        ? `The window stopped again while showing ${suspect.title}. That tab is still open, but out of view.`
        : 'The window stopped unexpectedly, and has been restored with its tabs.',
    );
    // Chromium does not allow a navigation from within this event.
    setImmediate(() => window.isDestroyed() || window.webContents.reload());
  });

  const onChildGone = (_event: unknown, { type, reason, exitCode }: Details): void => {
    if (type !== 'GPU' || reason === 'clean-exit') return;
    log(`The GPU process stopped: ${reason}, code ${exitCode}.`);
    if (desktop.tabs.active) desktop.tell('The graphics process stopped unexpectedly, and has been restarted.');
  };
  app.on('child-process-gone', onChildGone);
  window.on('closed', () => app.off('child-process-gone', onChildGone));
}
