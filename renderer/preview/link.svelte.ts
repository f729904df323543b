import { tick } from 'svelte';
import type { Bounds } from '../../main/math/box';
import { delay } from '../../main/common/delay';
import { messageOf } from '../../main/common/text';
import { markPainted } from '../session/marks';
import { openPort } from '../session/port';
import type { Contents, Readout, Source, StageState } from './protocol';
import type { Rig } from './rig.svelte';
import { startStage, type StageClient } from './stage-client';

/** In milliseconds. A draft stays this long, in which the other views catch up and a drag makes its next edit. */
const DRAFT_PAUSE = 150;

/** One canvas and its worker, and how loading into it stands. */
export class Link {
  readonly stage: StageClient;
  contents = $state.raw<Contents>();
  readout = $state.raw<Readout>();
  /** While it loads. */
  fraction = $state<number | undefined>(0);
  failure = $state<string>();
  lost = $state(false);

  /** Settles when the latest load has shown something, or has ended. */
  firstFrame: Promise<void> = Promise.resolve();

  private readonly started: Promise<void>;
  private connected?: { revision: object; port?: Promise<MessagePort> };
  private include?: (bounds: Bounds) => void;
  private loads = 0;

  constructor(canvas: HTMLCanvasElement, onframe: () => void) {
    this.stage = startStage({
      progressed: async (fraction, bounds) => {
        this.fraction = fraction;
        if (bounds) this.include?.(bounds);
        await tick();
        return true;
      },
      drawn: (readout) => {
        this.readout = readout;
        onframe();
      },
      failed: (message) => (this.failure = message),
      contextLost: () => (this.lost = true),
    });
    this.started = this.stage.start(canvas.transferControlToOffscreen());
    this.started.catch(this.fail);
  }

  /** What goes wrong after the worker is ended is of no interest. */
  readonly fail = (error: unknown): undefined => {
    if (!this.stage.$closed) this.failure = messageOf(error);
  };

  show(change: Partial<StageState>): void {
    this.stage.show(change).catch(this.fail);
  }

  async load(file: number, revision: object, source: Source, rig: Rig): Promise<void> {
    const load = ++this.loads;
    const reconnect = this.connected?.revision !== revision;
    const link = (this.connected = reconnect || !this.connected ? { revision, port: openPort(file) } : this.connected);
    // After a reload the camera stays, so that what the export changed can be seen.
    const stay = reconnect && rig.knows(file);
    this.fraction = 0;
    const firstFrame = Promise.withResolvers<void>();
    this.firstFrame = firstFrame.promise;
    this.stage.pause().catch(this.fail);
    try {
      const [port] = await Promise.all([link.port, this.started]);
      if (load !== this.loads) return;
      link.port = this.failure = undefined;
      const opened = this.stage.open(source, port).then((toWorld) => (rig.frame ??= toWorld));
      // With the camera and its frame settled, the worker is told all at once and need not wait for the page.
      if (!stay) await opened;
      if (load !== this.loads) return;
      this.include = (bounds) => rig.include(file, bounds, stay);
      const [contents, isDrafted] = await Promise.all([
        this.stage.load(rig.frame),
        stay && this.stage.presentDraft(),
        opened,
      ]);
      if (load !== this.loads || !contents) return;
      if (isDrafted) {
        markPainted('preview-drafted');
        firstFrame.resolve();
      }
      if (contents.bounds) this.include(contents.bounds);
      this.contents = contents;
      await (isDrafted ? delay(DRAFT_PAUSE) : tick());
      if (load !== this.loads) return;
      await this.stage.present();
      const failure = await this.stage.shaderFailure();
      if (load !== this.loads || this.lost) return;
      if (failure) this.contents = { ...contents, notes: [...contents.notes, failure] };
      this.fraction = undefined;
      markPainted('preview-shown');
    } catch (error) {
      if (load === this.loads) this.fail(error);
    } finally {
      firstFrame.resolve();
    }
  }
}
