/** Morphing and skinning. Done here and not in a shader, so that picks, bounds and overlays see what is drawn. */
import { Matrix3, Matrix4, Vector3 } from 'three';
import { boxOf, vertexCount, type Arrays, type Shape } from './shape';

export interface JointSet {
  joints: Float32Array;
  weights: Float32Array;
}

export function jointSets({ attributes }: Shape): JointSet[] {
  const sets = [];
  for (;;) {
    const joints: Float32Array | undefined = attributes[`JOINTS_${sets.length}`];
    const weights: Float32Array | undefined = attributes[`WEIGHTS_${sets.length}`];
    if (!joints || !weights) return sets;
    sets.push({ joints, weights });
  }
}

function morph(rest: Shape, weights: readonly number[], posed: Arrays): void {
  for (const [semantic, base] of Object.entries(rest.attributes)) {
    const values = posed[semantic];
    if (!base || !values || values === base) continue;
    values.set(base);
    rest.targets.forEach(({ [semantic]: deltas }, target) => {
      const weight = weights[target];
      if (!deltas || !weight) return;
      for (let i = 0; i < values.length; i++) values[i] = (values[i] ?? 0) + weight * (deltas[i] ?? 0);
    });
  }
}

function skin(rest: Shape, matrices: Float64Array, { POSITION, NORMAL, TANGENT }: Arrays): void {
  const sets = jointSets(rest);
  const [matrix, normalMatrix, vector] = [new Matrix4(), new Matrix3(), new Vector3()];
  const sum = matrix.elements;
  for (let vertex = 0; vertex < vertexCount(rest); vertex++) {
    sum.fill(0);
    for (const { joints, weights } of sets) {
      for (let i = vertex * 4; i < vertex * 4 + 4; i++) {
        const weight = weights[i];
        if (!weight) continue;
        // A joint that the skin does not have counts as a zero matrix, as it does on most GPUs.
        const first = (joints[i] ?? 0) * 16;
        for (let j = 0; j < 15; j++) sum[j] = (sum[j] ?? 0) + weight * (matrices[first + j] ?? 0);
      }
    }
    sum[3] = sum[7] = sum[11] = 0;
    sum[15] = 1;
    vector
      .fromArray(POSITION, vertex * 3)
      .applyMatrix4(matrix)
      .toArray(POSITION, vertex * 3);
    if (NORMAL) {
      normalMatrix.getNormalMatrix(matrix);
      vector
        .fromArray(NORMAL, vertex * 3)
        .applyNormalMatrix(normalMatrix)
        .toArray(NORMAL, vertex * 3);
    }
    if (TANGENT)
      vector
        .fromArray(TANGENT, vertex * 4)
        .transformDirection(matrix)
        .toArray(TANGENT, vertex * 4);
  }
}

/** A copy of a shape that has its own arrays for whatever deforming will change. */
export function deformable(rest: Shape, skinned: boolean): Shape {
  const attributes = { ...rest.attributes };
  const changed = [...rest.targets.flatMap(Object.keys), ...(skinned ? ['POSITION', 'NORMAL', 'TANGENT'] : [])];
  for (const semantic of new Set(changed)) {
    const values = attributes[semantic];
    if (values) attributes[semantic] = values.slice();
  }
  return { ...rest, attributes };
}

/** Writes `rest`, morphed and then skinned, into `posed`. */
export function deform(rest: Shape, posed: Shape, weights: readonly number[], jointMatrices?: Float64Array): void {
  morph(rest, weights, posed.attributes);
  if (jointMatrices) skin(rest, jointMatrices, posed.attributes);
  posed.box = boxOf(posed);
}
