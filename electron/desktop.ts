import { join } from 'node:path';
import { app, nativeTheme, type BrowserWindow } from 'electron';
import type { PageCommand, ShellState } from './bridge';
import { log } from './log';
import type { OpenRequest } from './open-request';
import { Settings } from './settings';
import { Tabs } from './tabs';
import { createWindow } from './window';

const MOST_RECENT = 12;

/** The running app: its settings, its tabs and its one window, which on macOS may be closed. */
export class Desktop {
  readonly settings = new Settings(join(app.getPath('userData'), 'settings.json'), log);
  readonly tabs = new Tabs(() => this.publish());
  window?: BrowserWindow;
  private notice =
    this.settings.setAside && `The settings could not be read, and were moved to ${this.settings.setAside}`;

  constructor() {
    nativeTheme.themeSource = this.settings.values.theme;
  }

  get state(): ShellState {
    return {
      tabs: this.tabs.all,
      active: this.tabs.active?.id,
      recent: this.settings.values.recent,
      notice: this.notice,
    };
  }

  /** Hosts start before the window does, so a file is read while the page loads. */
  open({ paths, compare }: OpenRequest): void {
    if (compare && paths.length === 2) this.tabs.show(...paths);
    else for (const path of paths) this.tabs.show(path);
    if (compare && paths.length !== 2) this.tell('A comparison needs two files: glbscope --compare A B');
    this.showWindow();
    this.setRecent([...paths.toReversed(), ...this.settings.values.recent]);
  }

  setRecent(paths: string[]): void {
    this.settings.update({ recent: [...new Set(paths)].slice(0, MOST_RECENT) });
    this.publish();
  }

  tell(notice: string | undefined): void {
    this.notice = notice;
    this.publish();
  }

  command(command: PageCommand): void {
    this.window?.webContents.send('command', command);
  }

  private showWindow(): void {
    if (this.window) {
      if (this.window.isMinimized()) this.window.restore();
      this.window.show();
      return;
    }
    this.window = createWindow(this.settings).on('closed', () => {
      this.window = undefined;
      this.tabs.closeAll();
    });
  }

  private publish(): void {
    this.window?.webContents.send('state', this.state);
  }
}
