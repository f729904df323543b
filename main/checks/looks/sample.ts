import { triangleCorners, triangleCount } from '../../asset/gltf-terms';
import { readNumbers, type Numbers, type Table } from '../../asset/table';
import { formatCount, plural } from '../../asset/text';
import type { Piece } from './study';

/** What one pass may read, whatever the size of the file. */
const BUDGET = { pieces: 2048, elements: 120_000, runs: 128 };
const FEWEST_ELEMENTS = 128;
const MOST_RUNS = 8;
/** Vertices that lie further apart than this many rows are not fetched in one read. */
const WIDEST_READ = 1 << 17;
const SCATTERED_TRIANGLES = 8;

interface Run {
  start: number;
  count: number;
}

/** Shares the budget between primitives: all of a small file, and evenly spaced runs of a large one. */
export class Sampler {
  readonly pieces: Piece[];
  private readonly share: number;

  constructor(all: readonly Piece[], size: (piece: Piece) => number) {
    const step = Math.ceil(all.length / BUDGET.pieces);
    this.pieces = all.filter((_, i) => i % step === 0);
    const total = this.pieces.reduce((sum, piece) => sum + size(piece), 0);
    this.share = total <= BUDGET.elements ? total : Math.max(FEWEST_ELEMENTS, BUDGET.elements / this.pieces.length);
  }

  runs(elements: number): Run[] {
    if (elements <= this.share) return [{ start: 0, count: elements }];
    const runs = Math.min(MOST_RUNS, Math.ceil(BUDGET.runs / this.pieces.length));
    const count = Math.floor(this.share / runs);
    return Array.from({ length: runs }, (_, i) => ({
      start: Math.floor(((i + 0.5) * elements) / runs - count / 2),
      count,
    }));
  }

  /** The sampled rows end to end. Nothing when they cannot be read, which other checks report. */
  async rows(table: Table): Promise<number[] | undefined> {
    const reads = this.runs(table.info.rows).map(({ start, count }) => readNumbers(table, start, count));
    const runs = await Promise.all(reads).catch(() => undefined);
    return runs?.flatMap((values) => Array.from(values));
  }
}

/** `3 of its 12 triangles`, or `3 of 128 triangles sampled from its 1,000,000`. */
export function outOf(found: number, sampled: number, total: number, one: string, many?: string): string {
  return sampled === total
    ? `${formatCount(found)} of its ${plural(total, one, many)}`
    : `${formatCount(found)} of ${plural(sampled, one, many)} sampled from its ${formatCount(total)}`;
}

function extent(rows: readonly number[]): Run {
  let [low, high] = [Infinity, -1];
  for (const row of rows) {
    if (row < low) low = row;
    if (row > high) high = row;
  }
  return { start: low, count: high - low + 1 };
}

/** Consecutive triangles of a primitive. */
export class TriangleRun {
  private constructor(
    /** The number of the first. */
    readonly first: number,
    /** Three rows of the attribute tables for each. */
    readonly vertices: number[],
  ) {}

  static async read(piece: Piece, { start, count }: Run): Promise<TriangleRun> {
    const { mode } = piece.primitive;
    const corners: number[] = [];
    for (let i = start; i < start + count; i++) corners.push(...triangleCorners(i, mode));
    const { indices } = piece;
    const vertices = indices ? Array.from(await gather(indices, corners, 1)) : corners;
    const scattered = extent(vertices).count > Math.max(WIDEST_READ, vertices.length * 2);
    return new TriangleRun(start, scattered ? vertices.slice(0, SCATTERED_TRIANGLES * 3) : vertices);
  }

  get count(): number {
    return this.vertices.length / 3;
  }

  /** The first `columns` values of each corner in turn. */
  corners(table: Table, columns: number): Promise<Float64Array> {
    return gather(table, this.vertices, columns);
  }
}

async function gather(table: Table, rows: readonly number[], columns: number): Promise<Float64Array> {
  const width = table.info.columns.length;
  const result = new Float64Array(rows.length * columns);
  const copy = (values: Numbers, from: number, to: number): void => {
    for (let c = 0; c < columns; c++) result[to * columns + c] = values[from * width + c] ?? NaN;
  };
  const { start, count } = extent(rows);
  if (count <= Math.max(WIDEST_READ, rows.length * 2)) {
    const values = await readNumbers(table, start, count);
    rows.forEach((row, i) => copy(values, row - start, i));
  } else {
    for (const [i, row] of rows.entries()) copy(await readNumbers(table, row, 1), 0, i);
  }
  return result;
}

export function trianglesOf(piece: Piece): number {
  return triangleCount((piece.indices ?? piece.attribute('POSITION', 3))?.info.rows ?? 0, piece.primitive.mode);
}
