import { basename } from 'node:path';
import type { MessagePortMain } from 'electron';
import type { OpenFile } from './bridge';
import { HostProcess } from './host';

let lastId = 0;

/** An open file, through all the hosts that serve it in turn. */
export class HostedFile {
  readonly state: OpenFile;
  paths: string[];
  private folders: string[] = [];
  private host: HostProcess;
  /** Earlier hosts keep the views alive until the page has moved on to the new one. */
  private retired: HostProcess[] = [];

  constructor(
    path: string,
    private readonly onChange: () => void,
  ) {
    this.state = { id: ++lastId, path, name: basename(path), generation: 0 };
    this.paths = [path];
    this.host = this.startHost();
  }

  connect(): MessagePortMain {
    return this.host.connect();
  }

  loaded(generation: number, paths: string[]): void {
    if (generation !== this.state.generation) return;
    for (const host of this.retired.splice(0)) host.stop();
    this.paths = [...new Set([this.state.path, ...paths])];
  }

  reload(): void {
    this.retired.push(this.host);
    this.host = this.startHost();
    this.update({ generation: this.state.generation + 1, trouble: undefined });
  }

  searchFolder(folder: string): void {
    this.folders = [folder, ...this.folders];
    this.reload();
  }

  close(): void {
    for (const host of [this.host, ...this.retired]) host.stop();
  }

  private startHost(): HostProcess {
    const host = new HostProcess(this.state.path, { folders: this.folders }, () => {
      if (host === this.host) this.update({ trouble: 'stopped' });
    });
    return host;
  }

  private update(changes: Partial<OpenFile>): void {
    Object.assign(this.state, changes);
    this.onChange();
  }
}
