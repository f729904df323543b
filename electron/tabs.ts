import type { Tab } from './bridge';
import { HostedFile } from './hosted-file';

interface HostedTab {
  id: number;
  files: HostedFile[];
}

/** The open tabs, in order. Each owns its files, so closing one frees all that it used. */
export class Tabs {
  private list: HostedTab[] = [];
  private activeId?: number;
  private lastId = 0;

  constructor(private readonly onChange: () => void) {}

  get all(): Tab[] {
    return this.list.map(({ id, files }) => ({
      id,
      title: files.map(({ state }) => state.name).join(' ↔ '),
      files: files.map(({ state }) => state),
    }));
  }

  get active(): Tab | undefined {
    return this.all.find(({ id }) => id === this.activeId);
  }

  get files(): HostedFile[] {
    return this.list.flatMap(({ files }) => files);
  }

  file(id: number): HostedFile | undefined {
    return this.files.find(({ state }) => state.id === id);
  }

  /** Shows one file, or a comparison of two, in the tab that already has it or else in a new one. */
  show(...paths: string[]): void {
    const existing = this.list.find(
      ({ files }) => files.length === paths.length && files.every(({ state }, i) => state.path === paths[i]),
    );
    if (existing) this.activate(existing.id);
    else this.add(paths.map((path) => new HostedFile(path, this.onChange)));
  }

  add(files: HostedFile[]): void {
    this.list.push({ id: ++this.lastId, files });
    this.activate(this.lastId);
  }

  activate(id: number): void {
    if (this.indexOf(id) >= 0) this.activeId = id;
    this.onChange();
  }

  /** Goes to the next (1) or previous (-1) tab, round the ends. */
  cycle(step: number): void {
    const next = this.list.at((this.indexOf(this.activeId) + step) % this.list.length);
    if (next) this.activate(next.id);
  }

  move(id: number, index: number): void {
    const from = this.indexOf(id);
    if (from >= 0) this.list.splice(Math.max(0, index), 0, ...this.list.splice(from, 1));
    this.onChange();
  }

  swapSides(id: number): void {
    this.list[this.indexOf(id)]?.files.reverse();
    this.onChange();
  }

  close(id: number): void {
    const index = this.indexOf(id);
    if (index < 0) return;
    for (const file of this.list.splice(index, 1).flatMap(({ files }) => files)) file.close();
    if (id === this.activeId) this.activeId = (this.list[index] ?? this.list.at(-1))?.id;
    this.onChange();
  }

  closeAll(except?: number): void {
    for (const { id } of this.all) if (id !== except) this.close(id);
  }

  private indexOf(id?: number): number {
    return this.list.findIndex((tab) => tab.id === id);
  }
}
