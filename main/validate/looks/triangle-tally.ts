import { vec3 } from 'gl-matrix';
import { Mode } from '../../gltf/terms';
import type { Vec3 } from '../../math/box';
import { trianglesOf, type SamplingPlan } from './sample';
import { Room, TriangleRun } from './triangle-run';
import type { MeshPrimitive } from './examined-model';

/** Triangles that have some trait. */
export class MatchingTriangles {
  count = 0;
  first = 0;

  add(triangle: number): void {
    if (this.count++ === 0) this.first = triangle;
  }
}

/** One coordinate of the edge from a triangle's first corner to its second (`to` is 3) or third (6). */
function edge(corners: Float64Array, at: number, to: number): number {
  return (corners[at + to] ?? 0) - (corners[at] ?? 0);
}

/** Each edit has its model validated again, and few edits change its geometry. Only those of the latest data are kept. */
let kept = { dataKey: '', tallies: new Map<string, TriangleTally>() };

/** What one look at the sampled triangles of a primitive finds. */
export class TriangleTally {
  sampled = 0;
  readonly zeroArea = new MatchingTriangles();
  /** Wound against their normals. */
  readonly opposed = new MatchingTriangles();
  /** Wound with their normals. */
  agreeing = 0;
  readonly mixedHandedness = new MatchingTriangles();
  /** Six times the volume inside, which for a closed surface is positive when it is wound outwards. */
  volume = 0;
  /** The sum of the faces' area vectors against the sum of their areas, which for a closed surface is zero. */
  private readonly flux = new Float64Array(3);
  private area = 0;
  readonly min: Vec3 = [Infinity, Infinity, Infinity];
  readonly max: Vec3 = [-Infinity, -Infinity, -Infinity];

  private constructor(
    readonly primitive: MeshPrimitive,
    readonly total: number,
  ) {}

  /** Rejects when the data cannot be read. */
  static async of(primitive: MeshPrimitive, plan: SamplingPlan, dataKey?: string): Promise<TriangleTally> {
    if (dataKey === undefined) return TriangleTally.count(primitive, plan);
    if (dataKey !== kept.dataKey) kept = { dataKey, tallies: new Map() };
    const { tallies } = kept;
    const key = JSON.stringify([primitive.pointer, plan.runs(trianglesOf(primitive))]);
    const known = tallies.get(key) ?? (await TriangleTally.count(primitive, plan));
    // The primitive's name and material may be new.
    const tally = Object.assign(new TriangleTally(primitive, known.total), known, { primitive });
    tallies.set(key, tally);
    return tally;
  }

  private static async count(primitive: MeshPrimitive, plan: SamplingPlan): Promise<TriangleTally> {
    const tally = new TriangleTally(primitive, trianglesOf(primitive));
    const room = new Room();
    for (const range of plan.runs(tally.total)) {
      const run = await TriangleRun.read(primitive, range, room);
      const read = (name: string, columns: number): Promise<Float64Array> | undefined => {
        const table = primitive.attribute(name, columns);
        return table && run.corners(name, table, columns);
      };
      const positions = await read('POSITION', 3);
      if (!positions) break;
      tally.addFaces(run, positions, await read('NORMAL', 3));
      tally.addBounds(positions);
      const tangents = await read('TANGENT', 4);
      if (tangents) tally.addTangents(run, tangents);
    }
    return tally;
  }

  get isClosed(): boolean {
    return this.sampled === this.total && vec3.length(this.flux) < this.area * 1e-3;
  }

  /** Written out in scalars, because it runs for every sampled triangle. */
  private addFaces(run: TriangleRun, p: Float64Array, normals: Float64Array | undefined): void {
    const isStrip = this.primitive.json.mode === Mode.TRIANGLE_STRIP;
    const face = new Float64Array(3);
    const sum = new Float64Array(3);
    this.sampled += run.count;
    for (let i = 0, at = 0; i < run.count; i++, at += 9) {
      let volume = 0;
      for (let axis = 0; axis < 3; axis++) {
        const u = at + ((axis + 1) % 3);
        const v = at + ((axis + 2) % 3);
        const cross = edge(p, u, 3) * edge(p, v, 6) - edge(p, v, 3) * edge(p, u, 6);
        const n = at + axis;
        face[axis] = cross;
        volume += cross * (p[n] ?? 0);
        if (normals) sum[axis] = (normals[n] ?? 0) + (normals[n + 3] ?? 0) + (normals[n + 6] ?? 0);
      }
      const area = vec3.length(face);
      if (!Number.isFinite(area)) continue;
      // Strips are joined with triangles of no area on purpose.
      if (area === 0 && !isStrip) this.zeroArea.add(run.first + i);
      this.area += area;
      this.volume += volume;
      vec3.add(this.flux, this.flux, face);
      // Near a right angle the normals say nothing about the side, as on foliage that is shaded like the ground.
      if (vec3.dot(sum, face) < -0.3 * area * vec3.length(sum)) this.opposed.add(run.first + i);
      else if (area > 0) this.agreeing++;
    }
  }

  private addBounds(positions: Float64Array): void {
    for (const axis of [0, 1, 2] as const) {
      for (let at = axis; at < positions.length; at += 3) {
        const value = positions[at] ?? NaN;
        if (value < this.min[axis] && value > -Infinity) this.min[axis] = value;
        if (value > this.max[axis] && value < Infinity) this.max[axis] = value;
      }
    }
  }

  private addTangents(run: TriangleRun, tangents: Float64Array): void {
    for (let i = 0; i < run.count; i++) {
      const [a = 0, b = 0, c = 0] = [3, 7, 11].map((at) => tangents[i * 12 + at]);
      if (a * b < 0 || a * c < 0 || b * c < 0) this.mixedHandedness.add(run.first + i);
    }
  }
}
