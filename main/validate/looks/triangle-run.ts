import { readNumbers, type Numbers, type Table } from '../../asset/table';
import { triangleCorners } from '../../gltf/terms';
import type { MeshPrimitive } from './examined-model';
import type { Run } from './sample';

/** Vertices that lie further apart than this many rows are not fetched in one read. */
const WIDEST_READ = 1 << 17;
const SCATTERED_TRIANGLES = 8;

/** Some rows of a table, in any order, and the range that they lie in. */
class Rows {
  readonly start: number;
  readonly span: number;

  constructor(readonly numbers: Uint32Array) {
    let low = numbers[0] ?? 0;
    let high = low;
    for (let i = 0; i < numbers.length; i++) {
      const row = numbers[i] ?? 0;
      if (row < low) low = row;
      if (row > high) high = row;
    }
    this.start = low;
    this.span = high - low + 1;
  }

  /** All, or those of a few triangles if each must be fetched alone. */
  affordable(): Rows {
    return this.isScattered ? new Rows(this.numbers.subarray(0, SCATTERED_TRIANGLES * 3)) : this;
  }

  /** Writes the first `columns` values of each in turn. */
  async gather(table: Table, columns: number, into: Float64Array): Promise<void> {
    if (this.isScattered) {
      into.fill(NaN);
      for (const [i, row] of this.numbers.entries())
        into.set((await readNumbers(table, row, 1)).subarray(0, columns), i * columns);
    } else this.pick(await readNumbers(table, this.start, this.span), table.info.columns.length, columns, into);
  }

  private get isScattered(): boolean {
    return this.span > Math.max(WIDEST_READ, this.numbers.length * 2);
  }

  private pick(values: Numbers, width: number, columns: number, into: Float64Array): void {
    const { numbers, start } = this;
    for (let i = 0, to = 0; i < numbers.length; i++) {
      const from = ((numbers[i] ?? 0) - start) * width;
      for (let column = 0; column < columns; column++) into[to++] = values[from + column] ?? NaN;
    }
  }
}

/** Arrays by their use. They are kept, since making new room for each run takes longer than looking at it. */
export class Room {
  private readonly arrays = new Map<string, Float64Array>();

  for(use: string, length: number): Float64Array {
    let array = this.arrays.get(use);
    if (!array || array.length < length) this.arrays.set(use, (array = new Float64Array(length)));
    return array.subarray(0, length);
  }
}

function cornersOf({ start, count }: Run, mode: number | undefined): Rows {
  const corners = new Uint32Array(count * 3);
  for (let i = 0; i < count; i++) {
    const triangle = triangleCorners(start + i, mode);
    for (let k = 0; k < 3; k++) corners[i * 3 + k] = triangle[k] ?? 0;
  }
  return new Rows(corners);
}

/** Consecutive triangles of a primitive. */
export class TriangleRun {
  private constructor(
    /** The number of the first. */
    readonly first: number,
    /** Three rows of the attribute tables for each. */
    private readonly vertices: Rows,
    private readonly room: Room,
  ) {}

  /** What a run gives holds until the next one with that `room` is read. */
  static async read({ json, indices }: MeshPrimitive, run: Run, room: Room): Promise<TriangleRun> {
    const corners = cornersOf(run, json.mode).affordable();
    if (!indices) return new TriangleRun(run.start, corners, room);
    const stored = room.for('indices', corners.numbers.length);
    await corners.gather(indices, 1, stored);
    return new TriangleRun(run.start, new Rows(new Uint32Array(stored)).affordable(), room);
  }

  get count(): number {
    return this.vertices.numbers.length / 3;
  }

  async corners(name: string, table: Table, columns: number): Promise<Float64Array> {
    const values = this.room.for(name, this.count * 3 * columns);
    await this.vertices.gather(table, columns, values);
    return values;
  }
}
