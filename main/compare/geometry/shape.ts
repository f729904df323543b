import { vec3 } from 'gl-matrix';
import { vertexAt, type Patch } from './surface';

function cornerOf(patch: Patch, element: number, corner: number): vec3 {
  const at = vertexAt(patch, element, corner % patch.part.arity) * 3;
  const { values } = patch.part.position;
  return [values[at] ?? 0, values[at + 1] ?? 0, values[at + 2] ?? 0];
}

/** Points out of a triangle's front, and is twice as long as its area. */
export function faceNormal(patch: Patch, element: number): vec3 {
  const origin = cornerOf(patch, element, 0);
  const edge = (corner: number): vec3 => vec3.subtract([0, 0, 0], cornerOf(patch, element, corner), origin);
  return vec3.cross([0, 0, 0], edge(1), edge(2));
}

export function longestEdge(patch: Patch, element: number): number {
  const length = (from: number): number =>
    vec3.distance(cornerOf(patch, element, from), cornerOf(patch, element, from + 1));
  return Math.max(length(0), length(1), length(2));
}

/** A triangle's least height, or a line's length. A point cannot collapse, so it has no end of it. */
export function thicknessOf(patch: Patch, element: number): number {
  if (patch.part.arity === 1) return Infinity;
  const longest = longestEdge(patch, element);
  return patch.part.arity === 2 || !longest ? longest : vec3.length(faceNormal(patch, element)) / longest;
}
