import { BoxTree } from '../../math/box-tree';
import { squaredDistance, writeBox } from '../geometry/closest';
import { elementCount } from '../geometry/primitive';
import type { Surface } from './surface';

/** A tree takes about as long to build as this many passes over its elements, and one moved vertex needs only one. */
const SEARCHES_WITHOUT_TREE = 4;

/** Gives the squared reach of the search from then on. */
type Visit = (surface: Surface, element: number) => number;

/** The elements of some Surfaces, to be searched by place. Those without area are left out. */
export class Soup {
  /** The place that `nearest` found, and its barycentric weights. */
  readonly found: { surface?: Surface; element: number; weights: Float64Array } = {
    element: 0,
    weights: new Float64Array(3),
  };

  /** For each item, the number of its Surface and that of its element. */
  private readonly owners: Uint32Array;
  private readonly elements: Uint32Array;
  private tree?: BoxTree;
  private searches = 0;

  constructor(
    private readonly surfaces: readonly Surface[],
    includes: (surface: Surface, element: number) => boolean = () => true,
  ) {
    const most = surfaces.reduce((sum, surface) => sum + elementCount(surface), 0);
    const owners = new Uint32Array(most);
    const elements = new Uint32Array(most);
    let count = 0;
    for (const [index, surface] of surfaces.entries()) {
      for (let element = 0; element < surface.areas.length; element++) {
        if (!surface.areas[element] || !includes(surface, element)) continue;
        owners[count] = index;
        elements[count++] = element;
      }
    }
    this.owners = owners.subarray(0, count);
    this.elements = elements.subarray(0, count);
  }

  private surfaceOf(item: number): Surface {
    return this.surfaces[this.owners[item] ?? 0] as Surface;
  }

  private buildTree(): BoxTree {
    const boxes = new Float64Array(this.elements.length * 6);
    this.elements.forEach((element, item) => writeBox(this.surfaceOf(item), element, boxes, item * 6));
    return new BoxTree(boxes);
  }

  /** Visits at least the elements within `reach` of a point, which is a squared distance. A reach of 0 ends the search. */
  search(point: Float64Array, reach: number, visit: Visit): void {
    const visitItem = (item: number): number => visit(this.surfaceOf(item), this.elements[item] ?? 0);
    if (this.searches++ === SEARCHES_WITHOUT_TREE) this.tree = this.buildTree();
    if (this.tree) this.tree.search(point, reach, visitItem);
    else for (let item = 0; item < this.elements.length; item++) if (visitItem(item) === 0) return;
  }

  /** The distance from a point to the nearest element, which is then `found`. Infinity if there is none. */
  nearest(point: Float64Array): number {
    const { found } = this;
    // Points come in runs of neighbours, so the last answer bounds this one.
    let reach = found.surface ? squaredDistance(found.surface, found.element, point, found.weights) : Infinity;
    if (Number.isNaN(reach)) reach = Infinity;
    this.search(point, reach, (surface, element) => {
      const squared = squaredDistance(surface, element, point, found.weights);
      if (!(squared < reach)) return reach;
      found.surface = surface;
      found.element = element;
      return (reach = squared);
    });
    if (found.surface) squaredDistance(found.surface, found.element, point, found.weights);
    return Math.sqrt(reach);
  }
}
