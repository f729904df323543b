import { mkdirSync, readFileSync, renameSync } from 'node:fs';
import { dirname } from 'node:path';
import * as v from 'valibot';
import writeFileAtomic from 'write-file-atomic';

const VERSION = 1;
const SAVE_DELAY_MS = 500;

const pixels = v.pipe(v.number(), v.integer(), v.minValue(-100_000), v.maxValue(100_000));

// Loose, so that what a later release adds survives a run of this one.
const SCHEMA = v.looseObject({
  version: v.literal(VERSION),
  theme: v.optional(v.picklist(['system', 'light', 'dark']), 'system'),
  window: v.optional(
    v.object({
      x: v.optional(pixels),
      y: v.optional(pixels),
      width: pixels,
      height: pixels,
      maximized: v.optional(v.boolean(), false),
    }),
    { width: 1440, height: 900 },
  ),
  layout: v.optional(v.record(v.string(), v.string()), {}),
  recent: v.optional(v.array(v.string()), []),
});

export type SettingsValues = v.InferOutput<typeof SCHEMA>;

/** The settings file. Trouble with it is reported, and never stops the app. */
export class Settings {
  values = v.parse(SCHEMA, { version: VERSION });
  /** Where a file that could not be used was moved to. */
  readonly setAside?: string;
  private pending?: NodeJS.Timeout;

  constructor(
    private readonly path: string,
    private readonly report: (error: unknown) => void,
  ) {
    try {
      this.values = v.parse(SCHEMA, JSON.parse(new TextDecoder().decode(readFileSync(path))));
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'ENOENT') return;
      report(error);
      this.setAside = this.moveAside();
    }
  }

  update(changes: Partial<SettingsValues>): void {
    this.values = { ...this.values, ...changes };
    // Dragging a splitter changes a value on every frame.
    this.pending ??= setTimeout(() => this.flush(), SAVE_DELAY_MS);
  }

  flush(): void {
    if (!this.pending) return;
    clearTimeout(this.pending);
    this.pending = undefined;
    try {
      mkdirSync(dirname(this.path), { recursive: true });
      writeFileAtomic.sync(this.path, `${JSON.stringify(this.values, null, 2)}\n`);
    } catch (error) {
      this.report(error);
    }
  }

  private moveAside(): string | undefined {
    const aside = `${this.path}.damaged-${Date.now()}`;
    try {
      renameSync(this.path, aside);
      return aside;
    } catch (error) {
      this.report(error);
      return undefined;
    }
  }
}
