import { primitiveCounts } from '../../gltf/terms';
import { readNumbers, type Table } from '../../asset/table';
import { formatCount, plural } from '../../common/text';
import type { MeshPrimitive } from './examined-model';

/** What one pass may read, whatever the size of the file. */
const BUDGET = { primitives: 1024, elements: 60_000, runs: 32 };
const FEWEST_PRIMITIVES = 32;
const FEWEST_ELEMENTS = 64;
const MOST_RUNS = 8;

export interface Run {
  start: number;
  count: number;
}

/** Shares the budget between primitives: all of a small file, and evenly spaced runs of a large one. */
export class SamplingPlan {
  readonly primitives: MeshPrimitive[];
  private readonly share: number;

  constructor(all: readonly MeshPrimitive[], size: (primitive: MeshPrimitive) => number) {
    // Each primitive of a large file costs several reads from disk, where those of a small one share them.
    const millions = all.reduce((sum, primitive) => sum + size(primitive), 0) / 1e6;
    const step = Math.ceil(all.length / Math.max(FEWEST_PRIMITIVES, BUDGET.primitives / Math.max(1, millions)));
    this.primitives = all.filter((_, i) => i % step === 0);
    const total = this.primitives.reduce((sum, primitive) => sum + size(primitive), 0);
    this.share = total <= BUDGET.elements ? total : Math.max(FEWEST_ELEMENTS, BUDGET.elements / this.primitives.length);
  }

  runs(elements: number): Run[] {
    if (elements <= this.share) return [{ start: 0, count: elements }];
    const runs = Math.min(MOST_RUNS, Math.ceil(BUDGET.runs / this.primitives.length));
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

export function trianglesOf({ json, gltf }: MeshPrimitive): number {
  return primitiveCounts(gltf, json).triangles;
}
