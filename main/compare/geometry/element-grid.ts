import { vertexAt, type Surface } from './surface';

/** A crowd of elements in one place must not make the search quadratic. */
const MOST_VISITS = 2000;

export function centroidOf(surface: Surface, element: number, centroid: Float64Array): Float64Array {
  const patch = surface.patchOf(element);
  const { arity, position } = patch.part;
  for (let axis = 0; axis < 3; axis++) {
    let sum = 0;
    for (let k = 0; k < arity; k++) sum += position.values[vertexAt(patch, element, k) * 3 + axis] ?? 0;
    centroid[axis] = Number.isFinite(sum) ? sum / arity : 0;
  }
  return centroid;
}

/** Finds elements by their centroids, in constant time. */
export class ElementGrid {
  /** Chains of places in `elements`, each stored as 1 more, so that 0 ends a chain. */
  private readonly heads: Uint32Array;
  private readonly next: Uint32Array;
  private readonly centroids: Float64Array;

  constructor(
    private readonly surface: Surface,
    private readonly elements: Uint32Array,
    private readonly cell: number,
  ) {
    this.heads = new Uint32Array(2 ** Math.ceil(Math.log2(elements.length * 2 + 1)));
    this.next = new Uint32Array(elements.length);
    this.centroids = new Float64Array(elements.length * 3);
    const at = new Float64Array(3);
    for (let i = elements.length - 1; i >= 0; i--) {
      centroidOf(surface, elements[i] ?? 0, at);
      for (let axis = 0; axis < 3; axis++) this.centroids[i * 3 + axis] = at[axis] ?? 0;
      const slot = this.slot(this.cellOf(at[0], 0), this.cellOf(at[1], 0), this.cellOf(at[2], 0));
      this.next[i] = this.heads[slot] ?? 0;
      this.heads[slot] = i + 1;
    }
  }

  /** The odd shift keeps round coordinates, such as a floor at 0, off the walls of the cells. */
  private cellOf(value = 0, offset: number): number {
    return Math.floor((value + offset) / this.cell + 0.4142);
  }

  private slot(x: number, y: number, z: number): number {
    const hash = Math.imul(x, 0x9e3779b1) + Math.imul(y, 0x85ebca77) + Math.imul(z, 0xc2b2ae3d);
    return (hash ^ (hash >>> 15)) & (this.heads.length - 1);
  }

  /**
   * Visits the elements whose centroids are within `radius`, at most a cell, until a visit gives true. Unless
   * `keepDone` is set, elements that have been paired are dropped on the way.
   */
  search(point: Float64Array, radius: number, keepDone: boolean, visit: (element: number) => boolean): void {
    const { heads, next, centroids } = this;
    const px = point[0] ?? 0;
    const py = point[1] ?? 0;
    const pz = point[2] ?? 0;
    const x0 = this.cellOf(px, -radius);
    const y0 = this.cellOf(py, -radius);
    const z0 = this.cellOf(pz, -radius);
    let visits = 0;
    for (let x = this.cellOf(px, radius) - x0; x >= 0; x--) {
      for (let y = this.cellOf(py, radius) - y0; y >= 0; y--) {
        for (let z = this.cellOf(pz, radius) - z0; z >= 0; z--) {
          const slot = this.slot(x0 + x, y0 + y, z0 + z);
          for (let before = -1, i = (heads[slot] ?? 0) - 1; i >= 0; i = (next[i] ?? 0) - 1) {
            const element = this.elements[i] ?? 0;
            if (!keepDone && this.surface.done[element]) {
              if (before < 0) heads[slot] = next[i] ?? 0;
              else next[before] = next[i] ?? 0;
              continue;
            }
            before = i;
            const squared =
              ((centroids[i * 3] ?? 0) - px) ** 2 +
              ((centroids[i * 3 + 1] ?? 0) - py) ** 2 +
              ((centroids[i * 3 + 2] ?? 0) - pz) ** 2;
            if ((squared <= radius * radius && visit(element)) || ++visits > MOST_VISITS) return;
          }
        }
      }
    }
  }
}
