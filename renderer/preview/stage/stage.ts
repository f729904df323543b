import { Box3 } from 'three';
import type { GeometryRef } from '../../../main/asset/address';
import type { Bounds, Vec3 } from '../../../main/math/box';
import { messageOf } from '../../../main/common/text';
import { hostOver, type Host } from '../../session/host';
import type { Track } from '../../../main/gltf/clip';
import { contentsOf } from '../model/contents';
import { curveOf, isStill, keyNear, plottedAt, targetNode, trackLabel } from '../model/curve';
import { probeAt } from '../model/eye';
import { jointPositions, volumeBox } from '../model/landmarks';
import { marksOf } from '../model/marks';
import { Model } from '../model/model';
import { nodeMoment } from '../model/node-moment';
import { pick } from '../model/pick';
import { toBounds, worldBox } from '../model/placement';
import {
  type Contents,
  type Curve,
  type Key,
  type Settings,
  type Source,
  type StageEvents,
  type StageState,
} from '../protocol';
import type { Display } from './display';
import { draftOf } from './draft';
import { builtInEnvironment, type Environment } from './environment';
import { probeGpu, type Gpu } from './gpu';
import { Screen } from './screen';
import { Succession } from './succession';

/** A model that takes longer than this to load is shown as it arrives, with at least this long between frames. */
const PROGRESS_INTERVAL = 1500;
/** In milliseconds. The camera must not stay frozen while a large file is read again. */
const LONGEST_PAUSE = 300;
const MOST_CHANNELS = 500;

/** What the page can ask of the drawing worker. It draws only when it is told of a change. */
export class Stage {
  private device?: Gpu & { canvas: OffscreenCanvas };
  private screen?: Screen;
  private host?: Host;
  private display?: Display;
  private readonly succession = new Succession();
  /** In milliseconds: what the last frame that was waited for took. */
  private frameTime = 0;
  private opening?: Promise<Model>;
  private loading?: Promise<Contents | undefined>;
  private panorama?: Environment & { identity: string };
  private state: Partial<StageState> = {};
  private morphing: number[] = [];
  private extras?: Promise<void>;
  /** From the start of a load until it is first presented, so that no frame is spent on a state that is about to change. */
  private held = false;
  private pauseEnd?: ReturnType<typeof setTimeout>;
  private stale = false;

  private readonly gpu = probeGpu();

  constructor(private readonly events: StageEvents) {
    // `start` tells of a failure. The usual light is made now, while there is nothing else to do.
    this.gpu.then(() => builtInEnvironment('studio')).catch(() => undefined);
  }

  /** Rejects when there is no WebGL. */
  async start(canvas: OffscreenCanvas): Promise<void> {
    canvas.addEventListener('webglcontextlost', () => this.events.contextLost());
    this.device = { canvas, ...(await this.gpu) };
  }

  /** Spends no frame for a moment on the model that it has, since another is about to be opened. */
  pause(): void {
    clearTimeout(this.pauseEnd);
    this.pauseEnd = setTimeout(() => {
      this.pauseEnd = undefined;
      if (this.stale) this.invalidate();
    }, LONGEST_PAUSE);
  }

  /** Reads a Scene's structure, through a new port if one is given, and answers with its `toWorld`. */
  async open(source: Source, port?: MessagePort): Promise<number[] | undefined> {
    if (port) this.host?.$close();
    if (port) this.host = hostOver(port);
    if (!this.host || !this.device) throw new Error('The preview has not started.');
    this.opening = Model.open(this.host, source, this.device.budget);
    return (await this.opening).supply.data.toWorld;
  }

  /** Loads what was opened, into the frame whose `toWorld` is given. Gives nothing if another was opened meanwhile. */
  load(frame?: number[]): Promise<Contents | undefined> {
    this.loading = this.loadOpened(frame);
    return this.loading;
  }

  private async loadOpened(frame?: number[]): Promise<Contents | undefined> {
    const { opening, device } = this;
    const model = await opening;
    if (!model || !device || opening !== this.opening) return undefined;
    const screen = (this.screen ??= new Screen(device.canvas, model.plan.elements.drawn <= device.smoothUpTo));
    const display = this.succession.next(model, screen.maxTextureSize);
    const images = display.textures.load(model.plan.orders.map(({ source }) => source.material));
    images.catch(() => undefined);
    this.display = undefined;
    this.held = true;

    /** A material keeps the textures that it was made with, so nothing is shown before they are decoded. */
    const adopt = async (): Promise<boolean> => {
      await images;
      if (opening !== this.opening) return false;
      this.display = display;
      this.stale = true;
      return true;
    };
    let due = performance.now() + PROGRESS_INTERVAL;
    for await (const { placements, fraction } of model.load(frame)) {
      if (!(await adopt())) return undefined;
      display.extent = display.extent.clone().union(worldBox(placements, true));
      const bounds = fraction < 0.8 && performance.now() > due ? toBounds(display.extent) : undefined;
      // The page hears of the end anyway, and after an edit it is too busy to answer soon.
      if (fraction === 1 || !(await this.events.progressed(fraction, bounds)) || !bounds) continue;
      const start = performance.now();
      await this.present();
      due = performance.now() + Math.max(PROGRESS_INTERVAL, 3 * (performance.now() - start));
    }
    if (!(await adopt())) return undefined;
    const contents = contentsOf(model);
    if (contents.bounds) display.extent = new Box3().setFromArray([...contents.bounds.min, ...contents.bounds.max]);
    this.morphing = contents.morphs.map(({ node }) => node);
    await this.loadExtras();
    return contents;
  }

  /** Changes the state, and draws a frame soon. */
  async show(change: Partial<StageState>): Promise<void> {
    Object.assign(this.state, change);
    this.invalidate();
    if (change.selection) await this.loadExtras();
  }

  /** Takes an HDR or EXR file as the environment named `file`. Rejects, naming the cause, when it cannot be used. */
  async loadEnvironment(file: File): Promise<void> {
    const identity = JSON.stringify([file.name, file.size, file.lastModified]);
    if (identity === this.panorama?.identity) return;
    const panorama = { ...(await (await import('./panorama')).readPanorama(file)), identity };
    this.panorama?.light.dispose();
    this.panorama?.picture.dispose();
    this.panorama = panorama;
    this.invalidate();
  }

  /** Answers once a frame of the present state is drawn. */
  async present(): Promise<void> {
    await new Promise(requestAnimationFrame);
    this.held = false;
    clearTimeout(this.pauseEnd);
    this.pauseEnd = undefined;
    const start = performance.now();
    const isDrawn = this.stale && this.draw();
    this.screen?.finish();
    if (isDrawn) this.frameTime = performance.now() - start;
  }

  /** Draws a coarse frame as soon as the load has ended, if only an edit has come between and there is no GPU. */
  async presentDraft(): Promise<boolean> {
    if (!(await this.loading) || !this.succession.isHandingOver || !this.device?.isSoftware) return false;
    const { display, state } = this.current() ?? {};
    const draft = state && draftOf(state, this.frameTime);
    if (!display || !draft || !this.screen) return false;
    display.update(draft);
    this.screen.draw(display, draft, this.environment(draft.settings.environment), false);
    this.screen.finish();
    this.succession.finish();
    return true;
  }

  shaderFailure(): string | undefined {
    return this.screen?.shaderFailure;
  }

  /** The present frame: only the model, unless it is wanted `decorated` with grid, overlays and selection. */
  async pixels(decorated = false): Promise<ImageData> {
    // After an edit or a reload, the old model is gone for a moment before the new one is there.
    // A further edit may overtake that one.
    for (let awaited; !this.display && awaited !== this.opening;) {
      await Promise.allSettled([(awaited = this.opening)]);
      await Promise.allSettled([this.loading]);
    }
    if (!this.screen || !this.draw(!decorated, false)) throw new Error('Nothing is drawn yet.');
    const image = this.screen.pixels();
    if (!decorated) this.draw(false, false);
    return image;
  }

  /** What is at a point of the view, in CSS pixels: a joint if the skeleton is shown, or else geometry. */
  pick(x: number, y: number): { ref: GeometryRef; point: Vec3; distance: number } | undefined {
    const { display, state } = this.current() ?? {};
    if (!display || !state) return undefined;
    const { model, shown } = display;
    const probe = probeAt(display.eye(state), x, y, state.size.width, state.size.height);
    const joints = state.settings.overlays.includes('skeleton') ? [...jointPositions(model)] : [];
    const [joint] = joints
      .map(([node, point]) => {
        const miss = probe.ray.distanceToPoint(point) / probe.reach(point.distanceTo(probe.ray.origin));
        return { ref: { node }, point, miss };
      })
      .filter(({ miss }) => miss <= 1)
      .sort((a, b) => a.miss - b.miss);
    const hit = joint ?? pick(model.gltf, shown, probe, !['back-faces', 'wireframe'].includes(state.settings.mode));
    return (
      hit && {
        ref: { ...hit.ref, view: model.supply.view },
        point: hit.point.toArray(),
        distance: hit.point.distanceTo(probe.ray.origin),
      }
    );
  }

  /** The point of the surface at a point of the view, or a vertex that is within a few pixels of it. */
  surfacePoint(x: number, y: number): Vec3 | undefined {
    const { display, state } = this.current() ?? {};
    const hit = this.pick(x, y);
    if (!display || !state || !hit) return undefined;
    const { ray, reach } = probeAt(display.eye(state), x, y, state.size.width, state.size.height);
    const [vertex] = marksOf(display.shown, [hit.ref]).vertices;
    return vertex && ray.distanceToPoint(vertex) <= reach(hit.distance) ? vertex.toArray() : hit.point;
  }

  /** Of the selection, or of all that is shown, as it is posed now. */
  async bounds(of: 'selection' | 'shown'): Promise<Bounds | undefined> {
    await this.extras;
    const { display, state } = this.current() ?? {};
    return (
      display &&
      state &&
      toBounds(
        of === 'shown'
          ? worldBox(display.shown)
          : display.selectionBox(state.selection).union(volumeBox(display.model, state.volumes ?? [])),
      )
    );
  }

  /** The channels of a clip that move `node`, or without one the first few and the one that is `wanted`. */
  channels(clip: number, node?: number, wanted?: number): { channel: number; label: string; isStill: boolean }[] {
    const model = this.display?.model;
    const listed = (track: Track, i: number): boolean =>
      node === undefined ? i < MOST_CHANNELS || track.channel === wanted : targetNode(track) === node;
    const tracks = model?.clips[clip]?.filter(listed) ?? [];
    return model
      ? tracks.map((track) => ({
          channel: track.channel,
          label: trackLabel(model.gltf, track),
          isStill: isStill(track),
        }))
      : [];
  }

  /** With `only`, just that component is plotted. */
  curve(clip: number, channel: number, only?: number): Curve | undefined {
    const track = this.track(clip, channel);
    return this.display && track && curveOf(this.display.model.gltf, track, only);
  }

  /** As the channel's curve plots it. */
  valueAt(clip: number, channel: number, time: number): number[] | undefined {
    const track = this.track(clip, channel);
    return track && plottedAt(track, time);
  }

  /** The key before (-1), at (0) or after (1) a time, of one channel or else of all that move `node`, or of the clip. */
  keyNear(clip: number, time: number, step: -1 | 0 | 1, of: { channel?: number; node?: number }): Key | undefined {
    const model = this.display?.model;
    const all = model?.clips[clip] ?? [];
    const own = all.filter((track) =>
      of.channel === undefined ? targetNode(track) === of.node : track.channel === of.channel,
    );
    return model && keyNear(model, clip, own.length ? own : all, time, step);
  }

  private environment(name: Settings['environment']): Environment | undefined {
    if (name === 'file') return this.panorama ?? builtInEnvironment('studio');
    return name === 'none' ? undefined : builtInEnvironment(name);
  }

  private track(clip: number, channel: number): Track | undefined {
    return this.display?.model.clips[clip]?.find((track) => track.channel === channel);
  }

  /** Brings in whatever is selected and lies beyond the budget. */
  private loadExtras(): Promise<void> {
    const { display } = this;
    const { selection = [] } = this.state;
    const load = async (): Promise<void> => {
      if (!display?.model.plan.leftOut.length) return;
      const extras = await display.model.readExtras([...selection, ...(this.state.settings?.isolated ?? [])]);
      await display.textures.load(extras.map(({ material }) => material));
      if (selection !== this.state.selection || extras.length + display.model.extras.length === 0) return;
      display.model.extras = extras;
      this.invalidate();
    };
    return (this.extras = load());
  }

  private invalidate(): void {
    this.stale = true;
    requestAnimationFrame(() => {
      try {
        if (this.stale && !this.held && !this.pauseEnd) this.draw();
      } catch (error) {
        this.stale = false;
        this.events.failed(messageOf(error));
      }
    });
  }

  /** The display, brought up to date, once there is one and the page has told all of the state. */
  private current(): { display: Display; state: StageState } | undefined {
    const { display } = this;
    const { size, theme, pose, settings, playhead, selection = [], volumes, heat, ruler } = this.state;
    if (!display || !size?.width || !size.height || !theme || !pose || !settings || !playhead) return undefined;
    const state = { size, theme, pose, settings, playhead, selection, volumes, heat, ruler };
    display.update(state);
    return { display, state };
  }

  private draw(bare = false, tell = true): boolean {
    const { display, state } = this.current() ?? {};
    if (!display || !state || !this.screen) return false;
    const { aspectRatio } = this.screen.draw(display, state, this.environment(state.settings.environment), bare);
    this.succession.finish();
    if (!tell) return true;
    this.stale = false;
    const weights = Object.fromEntries(this.morphing.map((node) => [node, display.model.posture.weights(node)]));
    const moment = nodeMoment(display.model.posture, state.playhead, state.selection[0]?.node);
    this.events.drawn({ ...display.readout, aspectRatio, weights, moment });
    return true;
  }
}
