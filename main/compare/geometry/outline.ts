import { emptyBounds, growBounds, type Bounds, type Vec3 } from '../../math/box';
import type { Matrix } from '../../math/matrix';
import { elementCount, vertexCount, type Geometry } from './primitive';
import { scaleOf } from './space';

/** What stays known of a Geometry when its data is no longer held. */
export interface Outline {
  box: Bounds;
  arity: number;
  elements: number;
  vertices: number;
  /** The step of the grid that integer positions lie on, or 0. */
  step: number;
  /** The area of its triangles, split by the axis that they face. */
  facing: Vec3;
}

function areaByAxis({ arity, corners, position: { values } }: Geometry): Vec3 {
  // V8 would make an object of each sum at each step if they were variables, which doubles the time.
  const sums = new Float64Array(3);
  for (let i = 0; arity === 3 && i < corners.length; i += 3) {
    const a = (corners[i] ?? 0) * 3;
    const b = (corners[i + 1] ?? 0) * 3;
    const c = (corners[i + 2] ?? 0) * 3;
    const ux = (values[b] ?? 0) - (values[a] ?? 0);
    const uy = (values[b + 1] ?? 0) - (values[a + 1] ?? 0);
    const uz = (values[b + 2] ?? 0) - (values[a + 2] ?? 0);
    const vx = (values[c] ?? 0) - (values[a] ?? 0);
    const vy = (values[c + 1] ?? 0) - (values[a + 1] ?? 0);
    const vz = (values[c + 2] ?? 0) - (values[a + 2] ?? 0);
    const x = (uy * vz - uz * vy) ** 2;
    const y = (uz * vx - ux * vz) ** 2;
    const z = (ux * vy - uy * vx) ** 2;
    const weight = 0.5 / Math.sqrt(x + y + z);
    if (!(weight > 0 && weight < Infinity)) continue;
    sums[0] = (sums[0] ?? 0) + x * weight;
    sums[1] = (sums[1] ?? 0) + y * weight;
    sums[2] = (sums[2] ?? 0) + z * weight;
  }
  return [...sums] as Vec3;
}

/** Bounds come from the data, since declared ones can be wrong and they set the tolerances. */
export function outlineOf(geometry: Geometry): Outline {
  return {
    box: growBounds(emptyBounds(), geometry.position.values),
    arity: geometry.arity,
    elements: elementCount(geometry),
    vertices: vertexCount(geometry),
    step: geometry.position.step,
    facing: areaByAxis(geometry),
  };
}

/** The area of its triangles under a transform. It is exact for a uniform scale, and for faces along the axes. */
export function placedArea({ facing }: Outline, matrix: Matrix): number {
  const x = scaleOf(matrix, 0);
  const y = scaleOf(matrix, 1);
  const z = scaleOf(matrix, 2);
  return facing[0] * y * z + facing[1] * x * z + facing[2] * x * y;
}
