import { isDeepStrictEqual } from 'node:util';
import { stampsOf, type Stamps } from './stamps';
import { looksUnfinished } from './unfinished';

/** In milliseconds. */
const PACE = {
  look: 200,
  /** How long the files must stay the same before they count as written. */
  quiet: 350,
  /** The same, for a file that looks half written or has lost a resource. After this it is shown as it is. */
  patient: 5000,
};

export type DiskEvent = 'changing' | 'missing' | 'settled';

/**
 * Follows a file and its resources. It polls, because change notices are lost on network drives and when a folder is
 * replaced, and because a watch on Windows holds a handle that stops an exporter from removing the folder.
 */
export class DiskWatch {
  /** The files as they were when the host began to read them. */
  private shown: Stamps = new Map();
  private shownAt = Date.now();
  private latest?: { stamps: Stamps; since: number; event?: DiskEvent };
  private timer?: NodeJS.Timeout;
  private stopped = false;
  /** Steps run one at a time, so none sees the state half changed. */
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly path: string,
    private readonly onEvent: (event: DiskEvent) => void,
    private readonly pace = PACE,
  ) {
    void this.follow([path]);
    this.schedule();
  }

  /** Sets the paths to watch. Resolves to their stamps if they are still as the host found them. */
  follow(paths: string[]): Promise<Stamps | undefined> {
    return this.inTurn(async () => {
      const now = await stampsOf([this.path, ...paths]);
      // A resource first heard of now may have been written since the host read it.
      const isFresh = [...now].some(
        ([path, stamp]) =>
          path !== this.path && !this.shown.has(path) && stamp && isBetween(stamp.ctimeMs, this.shownAt),
      );
      this.shown = new Map(
        [...now].map(([path, stamp]) => [path, this.shown.has(path) ? this.shown.get(path) : stamp]),
      );
      if (isFresh) this.latest = { stamps: now, since: Date.now() };
      return !this.latest && isDeepStrictEqual(now, this.shown) ? now : undefined;
    });
  }

  stop(): void {
    this.stopped = true;
    clearTimeout(this.timer);
  }

  private inTurn<T>(step: () => Promise<T>): Promise<T> {
    const result = this.queue.then(step);
    this.queue = result;
    return result;
  }

  private schedule(): void {
    if (this.stopped) return;
    // A layer of many thousand files is looked at less often, so that an idle window stays idle.
    const delay = Math.max(this.pace.look, this.shown.size * 2);
    this.timer = setTimeout(() => void this.inTurn(() => this.look()).then(() => this.schedule()), delay);
  }

  private async look(): Promise<void> {
    const stamps = await stampsOf(this.shown.keys());
    if (!isDeepStrictEqual(stamps, this.latest?.stamps ?? this.shown)) {
      this.latest = { stamps, since: Date.now(), event: this.latest?.event };
    }
    if (!this.latest) return;
    const event = await this.judge(stamps, Date.now() - this.latest.since);
    if (this.stopped || event === this.latest.event) return;
    this.latest.event = event;
    if (event === 'settled') [this.shown, this.shownAt, this.latest] = [stamps, Date.now(), undefined];
    this.onEvent(event);
  }

  private async judge(stamps: Stamps, quietFor: number): Promise<DiskEvent> {
    if (quietFor < this.pace.quiet) return 'changing';
    if (!stamps.get(this.path)) return 'missing';
    if (quietFor >= this.pace.patient) return 'settled';
    const hasLostResource = [...stamps].some(([path, stamp]) => this.shown.get(path)?.size && !stamp?.size);
    return hasLostResource || (await looksUnfinished(this.path)) ? 'changing' : 'settled';
  }
}

/** A time in the future comes from another machine's clock, and says nothing. */
function isBetween(time: number, start: number): boolean {
  return time > start && time <= Date.now();
}
