import type { Both, SideIndex } from '../../common/both';
import type { Numbers } from '../../asset/table';
import { vertexCount } from '../geometry/primitive';
import { isFlipped, TURNS, type Link, type Probe, type Spot } from './links';
import { vertexAt, type Surface } from './surface';

/** Writes an attribute's value at a place on an element. */
export function blend(
  surface: Surface,
  { element, u, v }: Spot,
  values: Numbers,
  size: number,
  into: Float64Array,
): void {
  const { arity } = surface;
  const a = vertexAt(surface, element, 0) * size;
  const b = vertexAt(surface, element, Math.min(1, arity - 1)) * size;
  const c = vertexAt(surface, element, arity - 1) * size;
  for (let k = 0; k < size; k++)
    into[k] = (1 - u - v) * (values[a + k] ?? 0) + u * (values[b + k] ?? 0) + v * (values[c + k] ?? 0);
}

/** The corner that is nearest to a place on an element. */
export function vertexNear(surface: Surface, { element, u, v }: Spot): number {
  return vertexAt(surface, element, u > v && u > 1 - u - v ? 1 : v > 1 - u - v ? 2 : 0);
}

/**
 * The places at which a Link's attributes are compared: each pair of vertices that its matched elements have, once, and
 * then its probes.
 */
export class Samples {
  readonly vertices: Both<number[]> = [[], []];
  readonly areas: number[] = [];
  readonly flipped: boolean[] = [];
  /** How many of them are pairs of vertices. */
  readonly pairs: number;
  /** Each sample is a vertex and the one of the same number on the other side, with faces that wind alike. */
  readonly rowForRow: boolean;
  private readonly probes: Probe[];

  constructor(readonly link: Link) {
    const { surfaces, matches } = link;
    const [a, b] = surfaces;
    /** For each vertex of A: 1 more than the number of its last sample. */
    const last = new Uint32Array(matches.length ? vertexCount(a.geometry) : 0);
    for (let i = 0; i < matches.length; i += 3) {
      const elementA = matches[i] ?? 0;
      const turn = matches[i + 2] ?? 0;
      const area = (a.areas[elementA] ?? 0) / a.arity;
      const flipped = isFlipped(surfaces, turn);
      for (let k = 0; k < a.arity; k++) {
        const vertexA = vertexAt(a, elementA, k);
        const vertexB = vertexAt(b, matches[i + 1] ?? 0, TURNS[a.arity]?.[turn]?.[k] ?? 0);
        const known = (last[vertexA] ?? 0) - 1;
        if (known >= 0 && this.vertices[1][known] === vertexB && this.flipped[known] === flipped) {
          this.areas[known] = (this.areas[known] ?? 0) + area;
        } else {
          last[vertexA] = this.add(vertexA, vertexB, area, flipped);
        }
      }
    }
    this.pairs = this.areas.length;
    const [inA, inB] = this.vertices;
    this.rowForRow = !link.probes.length && !this.flipped.includes(true) && inA.every((vertex, i) => vertex === inB[i]);
    this.probes = link.probes;
    // Each side probes the same surface, so each stands for half of it.
    for (const { spots, area, flipped } of link.probes)
      this.add(vertexNear(a, spots[0]), vertexNear(b, spots[1]), area / 2, flipped);
  }

  private add(vertexA: number, vertexB: number, area: number, flipped: boolean): number {
    this.vertices[0].push(vertexA);
    this.vertices[1].push(vertexB);
    this.flipped.push(flipped);
    return this.areas.push(area);
  }

  get count(): number {
    return this.areas.length;
  }

  /** Nothing for a pair of vertices. */
  spot(side: SideIndex, sample: number): Spot | undefined {
    return sample < this.pairs ? undefined : this.probes[sample - this.pairs]?.spots[side];
  }

  /** Writes the value that one side's attribute has at a sample. */
  read(side: SideIndex, sample: number, values: Numbers, size: number, into: Float64Array): void {
    const spot = this.spot(side, sample);
    if (spot) return blend(this.link.surfaces[side], spot, values, size, into);
    const start = (this.vertices[side][sample] ?? 0) * size;
    for (let k = 0; k < size; k++) into[k] = values[start + k] ?? 0;
  }
}
