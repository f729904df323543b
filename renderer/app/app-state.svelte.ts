import type { OpenFile, ShellState, Tab } from '../../electron/bridge';
import { isZipName } from '../../main/common/zip-name';
import { Session } from '../session/session.svelte';
import { keepFrontTabsOf } from '../workspace/front-tabs';

/** Chromium allows a page about 16 WebGL contexts, and each tab that is mounted holds its model on the GPU. */
const MOST_MOUNTED = 3;

/** The page's copy of the shell's state, with a Session for each open file. */
export class AppState {
  shell = $state.raw<ShellState>({ tabs: [], recent: [] });
  /** Ids of the tabs last in view, the latest first. */
  private viewed = $state.raw<number[]>([]);
  private readonly open: Record<number, { session: Session; generation: number; revision: number }> = {};

  constructor() {
    window.shell.onState((state) => this.follow(state));
  }

  get active(): Tab | undefined {
    return this.shell.tabs.find(({ id }) => id === this.shell.active);
  }

  /** In a fixed order, because moving an element in the page would reset its scroll positions. */
  get mounted(): Tab[] {
    return this.shell.tabs.filter(({ id }) => this.viewed.includes(id)).sort((a, b) => a.id - b.id);
  }

  sessionsOf(tab: Tab): Session[] {
    return tab.files.flatMap(({ id }) => this.open[id]?.session ?? []);
  }

  private follow(state: ShellState): void {
    const files = state.tabs.flatMap((tab) => tab.files);
    for (const file of files) {
      const { generation, revision } = this.open[file.id] ?? {};
      if (generation !== file.generation || revision !== file.revision) void this.load(file);
    }
    for (const { session } of Object.values(this.open)) {
      if (files.some(({ id }) => id === session.file.id)) continue;
      session.close();
      delete this.open[session.file.id];
    }
    keepFrontTabsOf(files.map(({ path }) => path));
    this.viewed = [state.active, ...this.viewed.filter((id) => id !== state.active)]
      .filter((id): id is number => state.tabs.some((tab) => tab.id === id))
      .slice(0, MOST_MOUNTED);
    this.shell = state;
  }

  private async load({ id, name, path, isFolder, generation, revision }: OpenFile): Promise<void> {
    // A zip may stand for a folder of models. Only its host can tell.
    const file = { id, name, path, isFolder: isFolder || isZipName(path) };
    const session = this.open[id]?.session ?? new Session(file);
    const isOnlyEdited = this.open[id]?.generation === generation;
    this.open[id] = { session, generation, revision };
    await session.load(isOnlyEdited);
    if (isOnlyEdited) return;
    window.shell.loaded(
      id,
      generation,
      session.folderHost ? { files: [], holdsModels: true } : session.connection?.info,
    );
  }
}
