import { basename } from 'node:path';
import type { MessagePortMain } from 'electron';
import type { OpenFile, Sources } from './bridge';
import { HostProcess } from './host';
import { DiskWatch, type DiskEvent } from './reload/disk-watch';
import type { ExportCopy } from './reload/export-copy';
import { ExportHistory } from './reload/export-history';
import { looksUnfinished } from './reload/unfinished';

/** A host that dies again this soon would go on dying, so the user is asked instead. */
const RESTART_PAUSE_MS = 60_000;

interface FileOptions {
  name?: string;
  folders?: string[];
  /** Whether to copy each export, for comparing with the next. */
  keepsExports?: boolean;
  /** The copy that this file lies in. It is released on closing. */
  within?: ExportCopy;
}

let lastId = 0;

/** An open file, through all the hosts that serve it in turn. */
export class HostedFile {
  readonly state: OpenFile;
  /** The file and its resources. */
  paths: string[];
  private host: HostProcess;
  /** Earlier hosts keep the views alive until the page has moved on to the new one. */
  private readonly retired: HostProcess[] = [];
  private readonly watch: DiskWatch;
  private readonly exports = new ExportHistory();
  private lastDeath = -Infinity;
  private closed = false;

  constructor(
    path: string,
    private readonly onChange: () => void,
    private readonly options: FileOptions = {},
  ) {
    this.state = { id: ++lastId, path, name: options.name ?? basename(path), generation: 0 };
    this.paths = [path];
    this.watch = new DiskWatch(path, (event) => void this.onDisk(event));
    this.host = this.startHost();
  }

  connect(): MessagePortMain {
    return this.host.connect();
  }

  async loaded(generation: number, { files, hasUnlistedFiles }: Sources = { files: [] }): Promise<void> {
    if (generation !== this.state.generation) return;
    for (const host of this.retired.splice(0)) host.stop();
    this.paths = [this.state.path, ...files];
    const stamps = await this.watch.follow(files);
    if (!stamps || !this.options.keepsExports || hasUnlistedFiles || (await looksUnfinished(this.state.path))) return;
    if (!this.closed && generation === this.state.generation) this.exports.keep(stamps);
  }

  reload(news?: OpenFile['news']): void {
    this.retired.push(this.host);
    this.host = this.startHost();
    this.state.generation++;
    this.announce(news);
  }

  searchFolder(folder: string): void {
    this.options.folders = [folder, ...(this.options.folders ?? [])];
    this.reload();
  }

  /** The previous export, and this file as it stands, to be the sides of a comparison. */
  pairWithPrevious(): HostedFile[] {
    const copy = this.exports.previous?.retain();
    if (!copy) throw new Error('There is no copy of the previous export.');
    const { path, name } = this.state;
    const { folders } = this.options;
    return [
      new HostedFile(copy.pathOf(path), this.onChange, {
        name: `${name} (${copy.exportedAt.toTimeString().slice(0, 8)})`,
        folders: folders?.map((folder) => copy.pathOf(folder)),
        within: copy,
      }),
      new HostedFile(path, this.onChange, { folders }),
    ];
  }

  get previousPath(): string | undefined {
    return this.exports.previous?.pathOf(this.state.path);
  }

  announce(news: OpenFile['news']): void {
    Object.assign(this.state, { news, newsTime: Date.now(), hasPrevious: this.previousPath !== undefined });
    this.onChange();
  }

  close(): void {
    this.closed = true;
    this.watch.stop();
    for (const host of [this.host, ...this.retired]) host.stop();
    void this.exports.discard();
    this.options.within?.release();
  }

  private async onDisk(event: DiskEvent): Promise<void> {
    if (event !== 'settled') return this.announce(event);
    await this.exports.advance();
    if (this.closed) await this.exports.discard();
    else this.reload('reloaded');
  }

  private startHost(): HostProcess {
    const host = new HostProcess(this.state.path, { folders: this.options.folders }, () => {
      if (host !== this.host) return;
      if (performance.now() - this.lastDeath > RESTART_PAUSE_MS) this.reload('restarted');
      else this.announce('stopped');
      this.lastDeath = performance.now();
    });
    return host;
  }
}
