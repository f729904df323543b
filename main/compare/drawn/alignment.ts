/** Finds out whether a piece of B is one of A where it is, or whether it only fits once it is put where A has it. */
import { mat4, vec3 } from 'gl-matrix';
import type { Both } from '../../common/both';
import { centreOf } from '../../math/box';
import type { Matrix } from '../../math/matrix';
import type { Context } from '../context';
import { boxGap, boxMisfit, boxOnto, multiply, placedBox, scaleOf, shiftBetween } from '../geometry/space';
import { distanceLimits } from './limits';
import { Links, TURNS, type Link, type MatchedFlags } from './links';
import { matchPair } from './match-elements';
import { IN_PLACE } from './pair-pieces';
import type { Piece } from './pieces';
import { surfaceOf, vertexAt, vertexDistance, type Surface } from './surface';

/** How two pieces match when B's is placed by one transform. */
export interface Fit {
  links: Links;
  link: Link;
  flags: MatchedFlags;
  /** The shares of the elements that match at all, and within the tolerance. */
  matched: number;
  settled: number;
  /** The mean distance between the corners that match. */
  error: number;
}

export async function fitAt(context: Context, a: Surface, b: Piece, world: Matrix): Promise<Fit> {
  const flags: MatchedFlags = new Map();
  const links = new Links(context, flags);
  const link = matchPair(links, a, await surfaceOf(context, b, world));
  const { matches, surfaces } = link;
  let sum = 0;
  let settled = 0;
  for (let i = 0; i < matches.length; i += 3) {
    const corner = TURNS[a.arity]?.[matches[i + 2] ?? 0]?.[0] ?? 0;
    const vertexB = vertexAt(surfaces[1], matches[i + 1] ?? 0, corner);
    const error = vertexDistance(a, vertexAt(a, matches[i] ?? 0, 0), surfaces[1], vertexB);
    sum += error;
    if (error <= link.limits.allowed) settled++;
  }
  const count = matches.length / 3;
  const elements = Math.min(a.piece.outline.elements, b.outline.elements);
  return {
    links,
    link,
    flags,
    matched: count / elements,
    settled: settled / elements,
    error: count ? sum / count : Infinity,
  };
}

/** The transforms that would put B's piece where A's is, as far as their boxes can tell. */
function alignments([a, b]: Both<Piece>, slack: number): Matrix[] {
  const found: Matrix[] = [];
  // The stored vertices may be the same, or the same on the grid of a quantizer.
  if (boxMisfit(a.outline.box, b.outline.box) < 0.5) found.push(a.draw.world);
  const onto = boxOnto(a.outline.box, b.outline.box);
  if (onto && boxGap(a.outline.box, placedBox(b.outline.box, onto)) * scaleOf(a.draw.world) <= slack)
    found.push(multiply(a.draw.world, onto));
  const shift = mat4.fromTranslation([], vec3.subtract([], centreOf(a.box), centreOf(b.box))) as Matrix;
  if (boxGap(a.box, placedBox(b.box, shift)) <= slack) found.push(multiply(shift, b.draw.world));
  return found;
}

/** Nothing if the two are not worth matching on their own. With `isRepeated`, the fit is to stand for many copies. */
export async function bestFit(context: Context, pieces: Both<Piece>, isRepeated: boolean): Promise<Fit | undefined> {
  const [a, b] = pieces;
  const isRigid = pieces.every(({ draw }) => draw.skin === undefined);
  const mayBeEdited = a.owner === b.owner && a.outline.vertices === b.outline.vertices;
  const inPlace = mayBeEdited || boxMisfit(a.box, b.box) <= IN_PLACE;
  const worlds = isRigid ? alignments(pieces, 2 * distanceLimits(context, a, b).visible) : [];
  if (!inPlace && !worlds.length) return undefined;

  const surface = await surfaceOf(context, a);
  let best = inPlace ? await fitAt(context, surface, b, b.draw.world) : undefined;
  for (const world of worlds) {
    if (best && best.settled >= 0.5) break;
    const known = best && best.matched >= 0.5 ? best : undefined;
    // Where the vertices are only rounded, no transform that is as near as the rounding fits better.
    if (best && shiftBetween(b.outline.box, world, best.link.surfaces[1].world) <= (known ? known.error : 0)) continue;
    const fit = await fitAt(context, surface, b, world);
    // A shift that is no larger than what it leaves unexplained only shares an edit out among the vertices.
    const explains = (isRepeated && !known) || fit.error <= shiftBetween(b.outline.box, world, b.draw.world) / 5;
    if (explains && fit.matched >= 0.5 && (!known || fit.error < known.error / 2)) best = fit;
  }
  return best;
}
