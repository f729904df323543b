import { mat4 } from 'gl-matrix';
import { diagonalOf, sizeOf } from '../../math/box';
import type { Context } from '../context';
import { boxGap, columnLength, magnitudeOf, placedBox, scaleOf } from '../geometry/space';
import { LOSSY } from '../tolerance';
import type { Piece } from './pieces';

/** How an error is judged, in its own unit. */
export interface Limits {
  /** Past this it is a change. */
  allowed: number;
  /** Past this a person can see it. At a lossy tolerance the two are one. */
  visible: number;
  /** From here on it could not be plainer. */
  glaring: number;
}

/** A shift of this share of the scene's diagonal is as plain as a part that is gone. */
const GLARING_SHIFT = 0.01;
/** Transforms that are multiplied out, or written as a matrix, agree to a few roundings of a float32. */
const TRANSFORM_ROUNDING = 2 ** -20;

function meshSize({ diagonal, sides }: Context, { side, draw, deforms, box }: Piece): number {
  const stored = sides[side].meshes[draw.mesh];
  const size = stored ? Math.hypot(...sizeOf(stored.box).map((length, axis) => length * scaleOf(draw.world, axis))) : 0;
  return deforms ? Math.max(diagonalOf(box), Math.min(size, diagonal)) : size;
}

/** gltfpack puts all meshes on one grid, which is coarse for the small ones. */
function gridStep({ diagonal }: Context, { outline, draw }: Piece): number {
  return Math.min(outline.step * scaleOf(draw.world), LOSSY.position * diagonal);
}

/** Weights in 8 bits move a vertex by a share of how far its joints are from their bind pose. */
function weightSlack({ sides }: Context, { side, draw }: Piece): number {
  const mesh = draw.skin === undefined ? undefined : sides[side].meshes[draw.mesh];
  return mesh ? (boxGap(draw.box, placedBox(mesh.box, draw.world)) * 2) / 255 : 0;
}

/** Rounding happened where the numbers were stored, however near the origin the transform brings them. */
function storedMagnitude({ outline, draw }: Piece): number {
  return magnitudeOf(outline.box) * scaleOf(draw.world);
}

/** Whether the very same numbers place two pieces, so that no rounding of theirs can part them. */
function samePlacing(a: Piece, b: Piece): boolean {
  return a.draw.skin === undefined && mat4.exactEquals(a.draw.world, b.draw.world);
}

/** For the distance between two pieces, in metres. */
export function distanceLimits(context: Context, a: Piece, b: Piece): Limits {
  const { tolerance, diagonal } = context;
  const sizeA = meshSize(context, a);
  const sizeB = meshSize(context, b);
  // A mesh that others were joined into is simplified and quantized as a whole, but the small one still sets the scale.
  const size = Math.max(Math.min(sizeA, sizeB), Math.max(sizeA, sizeB) / 2);
  const magnitude = Math.max(storedMagnitude(a), storedMagnitude(b));
  const rounded = Math.max(
    LOSSY.position * size + LOSSY.rounding * magnitude,
    gridStep(context, a),
    gridStep(context, b),
  );
  const unseen = rounded + Math.min(weightSlack(context, a), weightSlack(context, b));
  const floor = 1e-14 * magnitudeOf(a.box);
  const visible = Math.max(tolerance.metres ?? unseen, floor);
  const glaring = Math.max(GLARING_SHIFT * diagonal, 2 * visible);
  if (tolerance.lossy) return { allowed: visible, visible, glaring };

  const travel = Math.max(diagonal, columnLength(a.draw.world, 3, context.layouts[a.side].frame));
  const placing = samePlacing(a, b) ? 0 : Math.min(TRANSFORM_ROUNDING * travel, visible);
  const allowed = tolerance.position * size + tolerance.rounding * magnitude + placing + floor;
  return { allowed: Math.min(allowed, visible), visible, glaring };
}

/** In radians: how far an instance may turn when its rotation is kept in 12 bits, as `gltfpack -cc` does. */
const INSTANCE_ROUNDING = 1.2e-3;

function instanceSlack({ diagonal }: Context, piece: Piece): number {
  if (piece.draw.instance === undefined) return 0;
  return Math.min(INSTANCE_ROUNDING * storedMagnitude(piece), LOSSY.position * diagonal);
}

/** For how far a piece as a whole is out of its place, in metres. */
export function moveLimits(context: Context, a: Piece, b: Piece): Limits {
  const limits = distanceLimits(context, a, b);
  if (context.tolerance.metres !== undefined) return limits;
  const visible = limits.visible + Math.max(instanceSlack(context, a), instanceSlack(context, b));
  const allowed = context.tolerance.lossy ? visible : limits.allowed;
  return { allowed, visible, glaring: Math.max(limits.glaring, 2 * visible) };
}

/** For the angle between the normals or tangents of two pieces, in degrees. */
export function angleLimits({ tolerance }: Context, a: Piece, b: Piece): Limits {
  const placing = samePlacing(a, b) ? 0 : (4 * TRANSFORM_ROUNDING * 180) / Math.PI;
  return { allowed: Math.max(tolerance.degrees, placing), visible: LOSSY.degrees, glaring: 60 };
}
