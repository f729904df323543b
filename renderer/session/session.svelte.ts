import { untrack } from 'svelte';
import type { OpenFile } from '../../electron/bridge';
import type { Address, Selection } from '../../main/asset/address';
import type { AssetInfo } from '../../main/asset/asset';
import type { DetailSection } from '../../main/asset/details';
import type { Finding } from '../../main/asset/finding';
import { messageOf } from '../../main/common/text';
import { carryOver } from './carry-over';
import { hostOver, type Host } from './host';
import { openPort } from './port';
import { SelectionHistory } from './selection-history.svelte';

/** In milliseconds. A huge model is drawn for longer than anyone would wait to hear of its problems. */
const LONGEST_HOLD = 10_000;
/** In milliseconds. For this long after an edit, a view that waits for the picture may still ask the revision before. */
const LAST_USE = 500;

/** One generation of a file: a host, and what it found on opening. */
export interface Connection {
  host: Host;
  info: AssetInfo;
  findings: readonly Finding[];
  isEditable: boolean;
  treeTab?: string;
}

/** What cannot be resolved is still selected, but only as itself. */
async function resolveIn(host: Host | undefined, address: Address, view: string): Promise<Selection> {
  try {
    return (await host?.resolve(address, view)) ?? { address };
  } catch {
    return { address };
  }
}

/** One open file as the window sees it. Views read and set its selection, and never call each other. */
export class Session {
  /** Replaced whole on a reload, so an effect that reads it runs again. */
  connection = $state.raw<Connection>();
  /**
   * Stands for the content that the host serves, for the preview, which has a port of its own. It is replaced with the
   * connection, or after an edit a little before it, since drawing takes the longest.
   */
  revision = $state.raw<object>();
  /** In place of a connection, for a folder of models. */
  folderHost = $state.raw<Host>();
  failure = $state<string>();
  selection = $state.raw<Selection>();
  /** The level, node or tile that the preview shows. Empty for the default Scene. */
  view = $state('');
  /** The view that made the selection, so that it need not scroll to what the user just clicked. */
  origin = $state<string>();
  /** What was selected, when a reload has left no trace of it. */
  lost = $state<string>();
  /** The pointer of the value whose control is open in Details. */
  edited = $state<string>();
  /** The selected node's transform at the preview's playhead, while a clip is chosen. */
  moment = $state.raw<DetailSection>();

  /** Heavy work that nobody asked for awaits this, so that on few cores it does not hold up the first picture. */
  background: Promise<void> = Promise.resolve();
  releaseBackground?: () => void;
  /** After an edit, tables and bytes await this, so that on few cores they do not hold up the picture. */
  afterPicture: Promise<unknown> = Promise.resolve();
  /** Settles when the latest load has. */
  loading: Promise<void> = Promise.resolve();

  private readonly history = new SelectionHistory();
  private request = 0;
  private loads = 0;
  private readonly kept: Record<string, unknown> = {};
  private readonly effectEnds: (() => void)[] = [];

  constructor(readonly file: Pick<OpenFile, 'id' | 'name' | 'path' | 'isFolder'>) {}

  /** Connects to the file's current host. The same object stays selected, wherever it now is. */
  load(isOnlyEdited = false): Promise<void> {
    return (this.loading = this.connect(isOnlyEdited && this.connection !== undefined));
  }

  private async connect(isOnlyEdited: boolean): Promise<void> {
    const load = ++this.loads;
    if (isOnlyEdited) this.revision = {};
    const host = hostOver(await openPort(this.file.id));
    try {
      const holdsModels = this.file.isFolder && (await host.folderHoldsModels());
      const opened = holdsModels ? undefined : await host.opened();
      const takeOver = await this.findSelectionIn(host);
      if (load !== this.loads) {
        host.$close();
        return;
      }
      const old = this.connection?.host;
      const closeOld = (): void => old?.$close(new Error('The file was read again before this was finished.'));
      if (isOnlyEdited) setTimeout(closeOld, LAST_USE);
      else closeOld();
      this.folderHost = opened ? undefined : host;
      this.connection = opened && { host, ...opened };
      if (!isOnlyEdited) this.revision = this.connection;
      this.failure = undefined;
      takeOver();
    } catch (error) {
      host.$close();
      if (load === this.loads) this.failure = messageOf(error);
    }
  }

  holdBackground(): void {
    this.background = new Promise((resolve) => {
      this.releaseBackground = resolve;
      setTimeout(resolve, LONGEST_HOLD);
    });
  }

  close(): void {
    this.loads++;
    for (const end of this.effectEnds) end();
    this.connection?.host.$close(new Error('The file was closed before this was finished.'));
  }

  /** State that a view keeps while it is unmounted and across reloads: a camera, a scroll position. */
  keep<T>(key: string, make: () => T): T {
    return (this.kept[key] ??= make()) as T;
  }

  /** As `keep`, for state with effects or derived values. These outlive the view that first asked, and end with the tab. */
  keepRunning<T>(key: string, make: () => T): T {
    return this.keep(key, () => {
      let state!: T;
      this.effectEnds.push($effect.root(() => void (state = make())));
      return state;
    });
  }

  /** What selecting an Address would show, without selecting it. */
  resolve(address: Address): Promise<Selection> {
    return resolveIn(
      this.connection?.host,
      $state.snapshot(address),
      untrack(() => this.view),
    );
  }

  /** A `passing` selection, such as a step with an arrow key, replaces the last one of its kind in the history. */
  select(address: Address, origin?: string, passing = false): Promise<void> {
    this.history.add($state.snapshot(address), origin, passing);
    return this.showCurrent(origin);
  }

  /** Selects nothing. Going back brings the selection back. */
  clearSelection(): void {
    this.history.clear();
    void this.showCurrent();
  }

  /** Whether the history goes that far back (-1) or forward (1). */
  canGo(step: number): boolean {
    return this.history.canGo(step);
  }

  async go(step: number): Promise<void> {
    if (!this.canGo(step)) return;
    this.history.go(step);
    await this.showCurrent();
  }

  private async showCurrent(origin?: string): Promise<void> {
    const address = this.history.current;
    const request = ++this.request;
    const selection = address && (await this.resolve(address));
    if (request === this.request) this.show(selection, origin);
  }

  private show(selection: Selection | undefined, origin: string | undefined): void {
    this.lost = undefined;
    if (origin !== 'reload') this.edited = undefined;
    this.origin = origin;
    this.selection = selection;
  }

  /**
   * Gives the step that moves the selection and its history to a new host. It is taken together with the change of host,
   * so that no view asks the new generation about the old indices.
   */
  private async findSelectionIn(host: Host): Promise<() => void> {
    const { history, connection, request } = this;
    const { current, nearby } = history;
    if (!connection || nearby.length === 0) return () => void this.showCurrent('reload');
    const { moved, labels } = await carryOver(nearby, connection.host, host);
    const address = current && moved.get(current);
    const selection = address && (await resolveIn(host, address, this.view));
    // The user has selected something else meanwhile.
    if (request !== this.request) return this.findSelectionIn(host);
    return () => {
      this.request++;
      history.carryOver(moved);
      this.show(selection, 'reload');
      if (current && !address) this.lost = labels.get(current);
    };
  }
}
