import type { Numbers } from '../../asset/table';
import type { Bounds } from '../../math/box';

/** Points, lines or triangles. */
export interface Elements {
  arity: number;
  corners: Uint32Array;
  positions: Numbers;
}

/** Writes the least x, y and z of an element into `boxes`, and then the greatest. */
export function writeBox(
  { arity, corners, positions }: Elements,
  element: number,
  boxes: Float64Array,
  at: number,
): void {
  for (let axis = 0; axis < 3; axis++) {
    let least = Infinity;
    let most = -Infinity;
    for (let i = element * arity; i < (element + 1) * arity; i++) {
      const value = positions[(corners[i] ?? 0) * 3 + axis] ?? 0;
      least = Math.min(least, value);
      most = Math.max(most, value);
    }
    boxes[at + axis] = least;
    boxes[at + axis + 3] = most;
  }
}

/** False only if the element lies wholly to one side of the box. */
export function mayTouch({ arity, corners, positions }: Elements, element: number, { min, max }: Bounds): boolean {
  for (let axis = 0; axis < 3; axis++) {
    let below = 0;
    let above = 0;
    for (let i = element * arity; i < (element + 1) * arity; i++) {
      const value = positions[(corners[i] ?? 0) * 3 + axis] ?? 0;
      if (value < (min[axis] ?? 0)) below++;
      else if (value > (max[axis] ?? 0)) above++;
    }
    if (below === arity || above === arity) return false;
  }
  return true;
}

const clamped = (t: number): number => (t > 0 ? Math.min(t, 1) : 0);

/**
 * The squared distance from a point to an element. `weights` gets the barycentric coordinates of the nearest place.
 * A line or a point is taken as a triangle whose last corners coincide.
 */
export function squaredDistance(shape: Elements, element: number, point: Float64Array, weights: Float64Array): number {
  const { arity, corners, positions } = shape;
  const first = element * arity;
  const a = (corners[first] ?? 0) * 3;
  const b = (corners[first + Math.min(1, arity - 1)] ?? 0) * 3;
  const c = (corners[first + arity - 1] ?? 0) * 3;
  // With u and v the edges from the first corner, and p the point from there.
  let uu = 0;
  let uv = 0;
  let vv = 0;
  let up = 0;
  let vp = 0;
  for (let axis = 0; axis < 3; axis++) {
    const origin = positions[a + axis] ?? 0;
    const u = (positions[b + axis] ?? 0) - origin;
    const v = (positions[c + axis] ?? 0) - origin;
    const p = (point[axis] ?? 0) - origin;
    uu += u * u;
    uv += u * v;
    vv += v * v;
    up += u * p;
    vp += v * p;
  }
  const area = uu * vv - uv * uv;
  let s = (vv * up - uv * vp) / area;
  let t = (uu * vp - uv * up) / area;
  if (!(area > 1e-14 * uu * vv && s >= 0 && t >= 0 && s + t <= 1)) {
    const onU = clamped(up / uu);
    const onV = clamped(vp / vv);
    const onW = clamped((vp - up - uv + uu) / (uu - 2 * uv + vv));
    // Each is the squared distance less that of the first corner.
    const viaU = onU * (onU * uu - 2 * up);
    const viaV = onV * (onV * vv - 2 * vp);
    const viaW = (1 - onW) * ((1 - onW) * uu + 2 * onW * uv - 2 * up) + onW * (onW * vv - 2 * vp);
    const least = Math.min(viaU, viaV, viaW);
    s = least === viaU ? onU : least === viaV ? 0 : 1 - onW;
    t = least === viaU ? 0 : least === viaV ? onV : onW;
  }
  const r = 1 - s - t;
  weights[0] = r;
  weights[1] = arity === 2 ? s + t : s;
  weights[2] = arity === 2 ? 0 : t;
  let sum = 0;
  for (let axis = 0; axis < 3; axis++) {
    const nearest = r * (positions[a + axis] ?? 0) + s * (positions[b + axis] ?? 0) + t * (positions[c + axis] ?? 0);
    const gap = nearest - (point[axis] ?? 0);
    sum += gap * gap;
  }
  return sum;
}

/** The corner with the greatest of `weights`. */
export function nearestVertex({ arity, corners }: Elements, element: number, weights: Float64Array): number {
  let best = 0;
  for (let k = 1; k < arity; k++) if ((weights[k] ?? 0) > (weights[best] ?? 0)) best = k;
  return corners[element * arity + best] ?? 0;
}
