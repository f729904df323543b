import { mat4 } from 'gl-matrix';
import type { GeometryRef } from '../../../main/asset/address';
import { extension, type Gltf } from '../../../main/gltf/types';
import { animated, type Track } from '../../../main/gltf/clip';
import { allPrimitives } from '../../../main/gltf/terms';
import { descendants, sceneRoots } from '../../../main/gltf/hierarchy';
import { IDENTITY, type Matrix } from '../../../main/math/matrix';
import type { Source, StageState } from '../protocol';
import { readClips } from './animation';
import { BUDGETS, plan, usesOf, type Budget, type Plan } from './budget';
import { KeptShapes } from './kept-shapes';
import { loadPlacements } from './loader';
import { Notes } from './notes';
import { coveredBy, type Placement } from './placement';
import { Posture } from './posture';
import { floatValues, type SceneHost, type Supply, type Values } from './values';

/** Inverse bind matrices are read whole, so an accessor that claims more than any skin could use is not. */
const MOST_JOINTS = 2 ** 20;

function applySource(gltf: Gltf, { variant }: Source): void {
  if (variant === undefined) return;
  for (const primitive of allPrimitives(gltf)) {
    const mappings = extension(primitive, 'KHR_materials_variants')?.mappings;
    primitive.material = mappings?.find(({ variants }) => variants.includes(variant))?.material ?? primitive.material;
  }
}

/** A Scene in memory, as far as the budget allows, at one moment of its animation. Nothing here needs a GPU. */
export class Model {
  /** This model's own copy: a variant writes to it. `posture.gltf` has the values of an animation too. */
  readonly gltf: Gltf;
  readonly scene: number;
  /** Those of the scene. */
  readonly nodes: number[];
  readonly plan: Plan;
  readonly placements: Placement[] = [];
  /** Placements beyond the budget, held while they are selected. */
  extras: Placement[] = [];
  clips: Track[][] = [];
  /** From the Scene's frame to the one that it is drawn in. */
  toFrame = IDENTITY;

  private current?: Posture;
  private weights: Record<number, number[]> = {};
  private moment?: Gltf;
  private readonly shapes: KeptShapes;
  private readonly inverseBinds: Values<Float32Array>;

  private constructor(
    readonly supply: Supply,
    private readonly source: Source,
    readonly budget: Budget,
  ) {
    const gltf = (this.gltf = JSON.parse(supply.data.json) as Gltf);
    supply.data.json = '';
    applySource(gltf, source);
    this.scene = source.scene !== undefined && gltf.scenes?.[source.scene] ? source.scene : (gltf.scene ?? 0);
    this.nodes = descendants(gltf, sceneRoots(gltf, this.scene));
    this.plan = plan(gltf, supply.data, usesOf(gltf, this.nodes), budget);
    this.shapes = new KeptShapes(gltf);
    this.inverseBinds = floatValues(supply);
  }

  static async open(host: SceneHost, source: Source, budget: Budget): Promise<Model> {
    const { view } = source;
    return new Model({ host, view, data: await host.sceneData(view), notes: new Notes() }, source, budget);
  }

  /** Takes over the geometry of an earlier model if that has the same data, and says whether it has. */
  inherit({ supply, shapes }: Model): boolean {
    const { data, view } = this.supply;
    // What could not be read as it should is read again, so that it is noted again.
    const isSound = supply.notes.list().length === 0;
    if (!data.dataKey || data.dataKey !== supply.data.dataKey || view !== supply.view || !isSound) return false;
    this.shapes.inherit(shapes, this.plan.orders);
    return true;
  }

  get posture(): Posture {
    return (this.current ??= new Posture(this.moment ?? this.gltf, {
      frame: this.toFrame,
      inverseBinds: (skin) => this.inverseBinds.get(this.gltf.skins?.[skin]?.inverseBindMatrices),
      weights: this.weights,
    }));
  }

  /** Loads all that the plan allows, and gives each wave as it joins `placements`. `frame` is another Scene's `toWorld`. */
  async *load(frame?: Matrix): AsyncGenerator<{ placements: Placement[]; fraction: number }> {
    const { gltf, supply } = this;
    const { toWorld, rows } = supply.data;
    const fromWorld = frame && mat4.invert([], frame);
    if (fromWorld && toWorld && String(frame) !== String(toWorld)) {
      this.toFrame = mat4.multiply([], fromWorld, toWorld) as Matrix;
    }
    const binds = gltf.skins?.flatMap((skin) => skin.inverseBindMatrices ?? []) ?? [];
    await this.inverseBinds.fetch(binds.filter((accessor) => (rows[accessor] ?? 0) <= MOST_JOINTS));
    this.current = undefined;
    for await (const wave of loadPlacements(supply, gltf, this.plan.orders, this.shapes)) {
      for (const placement of wave.placements) {
        this.posture.apply(placement);
        this.placements.push(placement);
      }
      yield wave;
    }
    this.clips = await readClips(supply, gltf);
  }

  /** Reads what is selected and was left out. A lone primitive gets the largest budget, and several a small one. */
  async readExtras(selection: readonly GeometryRef[]): Promise<Placement[]> {
    const { gltf, supply, budget } = this;
    const covers = coveredBy(gltf, selection);
    const uses = this.plan.leftOut
      .map((use) => ({ ...use, nodes: use.nodes.filter((node) => covers({ ...use, node })) }))
      .filter(({ nodes }) => nodes.length);
    const lone = uses.length === 1 && uses[0]?.nodes.length === 1;
    const room = lone
      ? BUDGETS.gpu
      : { ...budget, geometryBytes: budget.geometryBytes / 4, elements: budget.elements / 4 };
    const waves = loadPlacements(supply, gltf, plan(gltf, supply.data, uses, room).orders);
    const extras = [];
    for await (const { placements } of waves) extras.push(placements);
    return extras.flat();
  }

  /** Moves everything to a moment of a clip, or without one to where the file puts it. */
  pose({ clip, time }: StageState['playhead'], weights: Record<number, number[]> = {}): void {
    const tracks = this.clips[clip ?? -1];
    const unchanged = !tracks && !this.moment && JSON.stringify(weights) === JSON.stringify(this.weights);
    this.moment = tracks && animated(this.gltf, tracks, time);
    this.weights = weights;
    if (!unchanged) this.current = undefined;
    const { posture } = this;
    for (const placement of unchanged ? this.extras : this.placements.concat(this.extras)) posture.apply(placement);
  }
}
