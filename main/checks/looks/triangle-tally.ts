import { vec3 } from 'gl-matrix';
import { Mode } from '../../asset/gltf-terms';
import type { Vec3 } from '../../asset/summary';
import { TriangleRun, trianglesOf, type Sampler } from './sample';
import type { Piece } from './study';

/** Triangles that have some trait. */
export class Matches {
  count = 0;
  first = 0;

  add(triangle: number): void {
    if (this.count++ === 0) this.first = triangle;
  }
}

/** What one look at the sampled triangles of a primitive finds. */
export class TriangleTally {
  sampled = 0;
  readonly zeroArea = new Matches();
  /** Wound against their normals. */
  readonly opposed = new Matches();
  /** Wound with their normals. */
  agreeing = 0;
  readonly mixedHandedness = new Matches();
  /** Six times the volume inside, which for a closed surface is positive when it is wound outwards. */
  volume = 0;
  /** The sum of the faces' area vectors against the sum of their areas, which for a closed surface is zero. */
  private readonly flux: Vec3 = [0, 0, 0];
  private area = 0;
  readonly min: Vec3 = [Infinity, Infinity, Infinity];
  readonly max: Vec3 = [-Infinity, -Infinity, -Infinity];

  private constructor(
    readonly piece: Piece,
    readonly total: number,
  ) {}

  /** Rejects when the data cannot be read. */
  static async of(piece: Piece, sampler: Sampler): Promise<TriangleTally> {
    const tally = new TriangleTally(piece, trianglesOf(piece));
    for (const range of sampler.runs(tally.total)) {
      const run = await TriangleRun.read(piece, range);
      const read = (name: string, columns: number): Promise<Float64Array> | undefined => {
        const table = piece.attribute(name, columns);
        return table && run.corners(table, columns);
      };
      const positions = await read('POSITION', 3);
      if (positions) tally.addFaces(run, positions, await read('NORMAL', 3));
      const tangents = await read('TANGENT', 4);
      if (tangents) tally.addTangents(run, tangents);
    }
    return tally;
  }

  get isClosed(): boolean {
    return this.sampled === this.total && vec3.length(this.flux) < this.area * 1e-3;
  }

  private addFaces(run: TriangleRun, positions: Float64Array, normals: Float64Array | undefined): void {
    const [a, b, c, face] = [vec3.create(), vec3.create(), vec3.create(), vec3.create()];
    const load = (out: vec3, from: Float64Array, at: number): vec3 =>
      vec3.set(out, from[at] ?? NaN, from[at + 1] ?? NaN, from[at + 2] ?? NaN);
    const isStrip = this.piece.primitive.mode === Mode.TRIANGLE_STRIP;
    this.sampled += run.count;
    for (let i = 0; i < run.count; i++) {
      [a, b, c].forEach((corner, k) => load(corner, positions, i * 9 + k * 3));
      if (!Number.isFinite(vec3.sqrLen(a) + vec3.sqrLen(b) + vec3.sqrLen(c))) continue;
      vec3.min(this.min, vec3.min(this.min, vec3.min(this.min, this.min, a), b), c);
      vec3.max(this.max, vec3.max(this.max, vec3.max(this.max, this.max, a), b), c);
      const area = vec3.length(vec3.cross(face, vec3.sub(b, b, a), vec3.sub(c, c, a)));
      // Strips are joined with triangles of no area on purpose.
      if (area === 0 && !isStrip) this.zeroArea.add(run.first + i);
      this.area += area;
      this.volume += vec3.dot(a, face);
      vec3.add(this.flux, this.flux, face);
      if (!normals) continue;
      vec3.add(a, vec3.add(a, load(a, normals, i * 9), load(b, normals, i * 9 + 3)), load(c, normals, i * 9 + 6));
      // Near a right angle the normals say nothing about the side, as on foliage that is shaded like the ground.
      const cosine = vec3.dot(a, face) / (area * vec3.length(a));
      if (cosine < -0.3) this.opposed.add(run.first + i);
      else if (area > 0) this.agreeing++;
    }
  }

  private addTangents(run: TriangleRun, tangents: Float64Array): void {
    for (let i = 0; i < run.count; i++) {
      const [a = 0, b = 0, c = 0] = [3, 7, 11].map((at) => tangents[i * 12 + at]);
      if (a * b < 0 || a * c < 0 || b * c < 0) this.mixedHandedness.add(run.first + i);
    }
  }
}
