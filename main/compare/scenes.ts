import type { Scene } from '../asset/scene';
import { awaitBoth, both, SIDES, type Both } from '../common/both';
import { IDENTITY, type Matrix } from '../math/matrix';
import { KINDS } from './collections';
import type { Context } from './context';
import { compareDrawn } from './drawn';
import { piecesOf } from './drawn/pieces';
import { evidenceOf } from './evidence';
import { Explainer } from './explain';
import { between } from './geometry/space';
import { layOut } from './layout';
import { foldHierarchy } from './match/hierarchy';
import { matchNodes } from './match/nodes';
import { Pairing } from './match/pairing';
import { compareMotion } from './motion';
import { compareAsset, digestLooseData } from './objects/asset';
import { compareFeatureAttributes, cutByFeature, isOnlyPacking, readFeatures } from './objects/features';
import { ImageComparer } from './objects/images';
import { compareMaterials, matchMaterials, materialUses, MaterialValues } from './objects/materials';
import { compareMeshes, matchMeshes } from './objects/meshes';
import { compareNodes } from './objects/nodes';
import { compareCamerasAndLights, compareSceneObjects } from './objects/simple';
import { compareSkins, matchSkins } from './objects/skins';
import { NodeTransforms } from './objects/transforms';
import { reportUnread } from './objects/unread';
import { outlineMeshes } from './outline-meshes';
import { notePackaging, overlookStrippedNames } from './packaging';
import { Report } from './report';
import { within, type Measurements, type Run } from './run';
import { ImageStore } from './shading/image-store';
import { exactGltf, Side } from './side';

/** Which Scenes of two assets to compare. */
export interface SceneChoice {
  views?: Both<string | undefined>;
  /** In place of the assets' own Scenes for `views`. */
  scenes?: Both<Scene>;
  /** From each Scene into the space of the comparison, such as a tile's transform. By default `toWorld` decides. */
  frames?: Both<Matrix>;
  /** Leaves out names, hierarchy and what belongs to the whole file, for Scenes that are made from something else. */
  only?: 'drawn';
}

async function readScenes(
  { assets, tolerance, findings, forWindow, onProgress }: Run,
  choice: SceneChoice,
): Promise<Context> {
  const sides = await awaitBoth(async (side) => {
    const view = choice.views?.[side];
    const scene = choice.scenes?.[side] ?? (await assets[side].scene(view));
    return new Side(assets[side], scene, view, await exactGltf(assets[side], scene));
  });
  if (tolerance.lossy) overlookStrippedNames(sides, findings);
  await outlineMeshes(sides, (fraction) => onProgress({ fraction, stage: 'Reading meshes' }));
  const [a, b] = sides.map(({ scene }) => scene.toWorld);
  // A Scene with no place on the globe is compared with the other as that is shown, in its local frame.
  const frames = choice.frames ?? [IDENTITY, (a && b && between(a, b)) ?? IDENTITY];
  const layouts = await awaitBoth((side) => layOut(sides[side], frames[side]));
  const pairings = KINDS.map((kind) => [kind, new Pairing(both((side) => sides[side].objects[kind].length))]);
  return {
    sides,
    layouts,
    tolerance,
    diagonal: Math.max(...layouts.map(({ diagonal }) => diagonal)),
    pairings: Object.fromEntries(pairings) as Context['pairings'],
    equal: {},
    report: new Report(sides, findings),
    forWindow,
    drawnOnly: choice.only === 'drawn',
    onProgress,
  };
}

/** Compares what two Scenes draw, lays the differences on the objects that were edited, and then compares all the rest. */
export async function compareScenes(run: Run, choice: SceneChoice = {}): Promise<Measurements> {
  const { onProgress } = run;
  const context = await readScenes({ ...run, onProgress: within(onProgress, 0, 0.25) }, choice);
  const step = (from: number, to: number): Context => ({ ...context, onProgress: within(onProgress, from, to) });
  const store = await ImageStore.of(context.sides);
  await digestLooseData(context);
  onProgress({ fraction: 0.25, stage: 'Matching nodes' });
  matchNodes(context);
  compareSceneObjects(context);
  const hierarchy = foldHierarchy(context);
  const features = await readFeatures(context);
  const packed = features !== undefined && SIDES.every((side) => isOnlyPacking(context, side));

  const pieces = await awaitBoth(async (side) => {
    const whole = await piecesOf(context, hierarchy, side);
    return features ? cutByFeature(context, whole, features[side]) : whole;
  });
  const drawn = await compareDrawn(step(0.3, 0.75), pieces, store);

  // Objects are matched by the surface that they share, and each kind may rely on the matches of those before it.
  const uses = materialUses(drawn);
  matchMeshes(context, drawn.contacts);
  matchSkins(context, drawn.contacts);
  matchMaterials(context, uses);
  const images = new ImageComparer(step(0.75, 0.9), store, uses);
  await images.match();

  const transforms = new NodeTransforms(context, hierarchy);
  const values = new MaterialValues(context);
  new Explainer(context, drawn, transforms, features).explain(uses, values);
  compareCamerasAndLights(context);
  await compareMotion(step(0.9, 1), hierarchy, transforms, drawn, uses);

  images.report();
  compareMaterials(context, uses, values);
  compareMeshes(context, drawn, packed);
  if (features) compareFeatureAttributes(context, features);
  if (!packed && !context.drawnOnly) {
    compareSkins(context, drawn.contacts);
    compareNodes(context, hierarchy, transforms, drawn.contacts);
  }
  if (!context.drawnOnly) {
    compareAsset(context);
    await notePackaging(context, packed);
  }
  await reportUnread(context);
  return { deviation: drawn.deviation, evidence: run.forWindow ? evidenceOf(context, drawn) : undefined };
}
