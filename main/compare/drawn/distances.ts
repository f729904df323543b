import { both, ordered, other, SIDES, type Both } from '../../common/both';
import { diagonalOf, emptyBounds, growBounds, type Bounds, type Vec3 } from '../../math/box';
import type { Context } from '../context';
import { placesOf } from '../findings';
import { mayTouch, nearestVertex } from '../geometry/closest';
import { rowOf, vertexCount } from '../geometry/primitive';
import { unionOf } from '../geometry/space';
import { entryOf, mostOf, sumOf } from '../lists';
import type { Deviation, Places } from '../result';
import { DOUBLE_ROUNDING } from '../tolerance';
import type { Heat } from './heat';
import { neighbourhoodsOf, type Search } from './neighbourhoods';
import { vertexAddress, type Piece } from './pieces';
import { Soup } from './soup';
import { surfaceOf, type Surface } from './surface';

/** Once this many vertices of the copies of one mesh have been searched from, its other copies are taken to be like them. */
const MOST_REPEATED = 100_000;

interface Total {
  sum: number;
  max: number;
  row: number;
}

/** Beside a vertex that is `bound` away, those that are this near already are not searched from. */
function nearEnough(bound: number): number {
  return bound < Infinity ? bound / 100 : 0;
}

/** Around the vertices that are further off than `near`. After a small edit this is far smaller than their piece. */
function boxOfFar({ positions }: Surface, distances: Float32Array, near: number): Bounds {
  const far: number[] = [];
  for (let vertex = 0; vertex < distances.length; vertex++)
    if ((distances[vertex] ?? 0) > near) far.push(...positions.subarray(vertex * 3, vertex * 3 + 3));
  return growBounds(emptyBounds(), far);
}

/** Around all that some searches can find. Nothing if one of them has no bound. */
function reachOf(searches: readonly Search[]): Bounds | undefined {
  const { min, max } = unionOf(searches);
  const bound = mostOf(searches, (search) => search.bound);
  const shifted = (corner: Vec3, by: number): Vec3 => corner.map((value) => value + by) as Vec3;
  return bound < Infinity ? { min: shifted(min, -bound), max: shifted(max, bound) } : undefined;
}

/** The distance from each vertex to the surface of the other side, which the matching of the surfaces finds on its way. */
export class Distances {
  private readonly open = new Map<Piece, Float32Array>();
  private readonly totals = new Map<Piece, Total>();
  /** Pieces with vertices that are nowhere near their counterparts, and may be nearer to something else. */
  private readonly far = new Map<Piece, Search>();
  private readonly copies = new Map<Piece, Piece>();
  /** The last Surface of each side that was far. After a small edit these two are all that the search needs. */
  private readonly lastFar: Both<Surface | undefined> = [undefined, undefined];
  private worst?: { max: number; places: Places };

  constructor(
    private readonly context: Context,
    private readonly heat: Heat,
  ) {}

  /** By vertex: the least distance that is known so far. */
  of({ piece, geometry }: Surface): Float32Array {
    return entryOf(this.open, piece, () => new Float32Array(vertexCount(geometry)).fill(Infinity));
  }

  lower(surface: Surface, vertex: number, distance: number): void {
    const values = this.of(surface);
    if (distance < (values[vertex] ?? 0)) values[vertex] = distance;
  }

  /** Says that all of a piece must be searched from. No vertex is further than `bound` from the other surface. */
  searchAll(piece: Piece, bound = Infinity): void {
    this.open.delete(piece);
    this.totals.delete(piece);
    this.far.set(piece, { box: piece.box, bound });
  }

  /** Says that a piece is as far off as another copy of its mesh. */
  copy(piece: Piece, original: Piece): void {
    this.copies.set(piece, original);
    this.heat.share(piece, original);
  }

  /** For a piece whose vertices are all equally far off. */
  uniform(piece: Piece, distance: number): void {
    if (distance) this.totals.set(piece, { sum: distance * piece.outline.vertices, max: distance, row: 0 });
  }

  /** Adds up a piece's distances, unless some are past `certainUpTo`, and so call for a search of the whole other side. */
  close(surface: Surface, certainUpTo = Infinity): void {
    const { piece, geometry } = surface;
    const values = this.open.get(piece);
    if (!values) return;
    const total = { sum: 0, max: 0, row: 0 };
    const floor = DOUBLE_ROUNDING * this.context.diagonal;
    for (let vertex = 0; vertex < values.length; vertex++) {
      const distance = values[vertex] ?? 0;
      // A vertex that is no number, or that has no surface around it, has no distance.
      if (distance === Infinity || distance <= floor) continue;
      total.sum += distance;
      if (distance <= total.max) continue;
      total.max = distance;
      total.row = rowOf(geometry, vertex);
    }
    if (total.max > certainUpTo) {
      // The distances are rounded to float32, and the piece that they were measured to must be within the bound.
      const bound = total.max * 1.001;
      this.far.set(piece, { box: boxOfFar(surface, values, nearEnough(bound)), bound });
      this.lastFar[piece.side] = surface;
      return;
    }
    this.heat.setDistances(surface, values);
    this.totals.set(piece, total);
    this.open.delete(piece);
  }

  private async surfaceOf(piece: Piece): Promise<Surface> {
    const known = this.lastFar[piece.side];
    return known?.piece === piece && known.world === piece.draw.world ? known : surfaceOf(this.context, piece);
  }

  private searchFrom(surface: Surface, soup: Soup, near: number): void {
    const values = this.of(surface);
    for (let vertex = 0; vertex < values.length; vertex++) {
      if ((values[vertex] ?? 0) <= near) continue;
      const distance = soup.nearest(surface.positions.subarray(vertex * 3, vertex * 3 + 3));
      values[vertex] = distance;
      const { found } = soup;
      if (!found.surface || !(distance > (this.worst?.max ?? 0) && distance < Infinity)) continue;
      const own = vertexAddress(this.context, surface.piece, rowOf(surface.geometry, vertex));
      const row = rowOf(found.surface.geometry, nearestVertex(found.surface, found.element, found.weights));
      const places = placesOf(ordered(surface.piece.side, own, vertexAddress(this.context, found.surface.piece, row)));
      this.worst = { max: distance, places };
    }
    this.close(surface);
  }

  /** The far pieces, without the copies that are taken to be like others. */
  private seekers(pieces: readonly Piece[]): Piece[] {
    const searched = new Map<Piece['outline'], { vertices: number; last: Piece }>();
    return pieces.filter((piece) => {
      if (!this.far.has(piece)) return false;
      const earlier = entryOf(searched, piece.outline, () => ({ vertices: 0, last: piece }));
      if (earlier.vertices > MOST_REPEATED) {
        this.copy(piece, earlier.last);
        return false;
      }
      earlier.vertices += piece.outline.vertices;
      earlier.last = piece;
      return true;
    });
  }

  async finish(pieces: Both<Piece[]>): Promise<Deviation> {
    const { context } = this;
    const shown = both((side) => pieces[side].filter((piece) => piece.shown));
    const diagonal = Math.max(...shown.map((list) => diagonalOf(unionOf(list))));
    for (const side of SIDES) {
      const searchOf = (piece: Piece): Search => this.far.get(piece) as Search;
      for (const { seekers, neighbours } of neighbourhoodsOf(this.seekers(shown[side]), shown[other(side)], searchOf)) {
        const surfaces: Surface[] = [];
        for (const piece of neighbours) surfaces.push(await this.surfaceOf(piece));
        const reach = reachOf(seekers.map(searchOf));
        const soup = new Soup(surfaces, (surface, element) => !reach || mayTouch(surface, element, reach));
        for (const piece of seekers)
          this.searchFrom(await this.surfaceOf(piece), soup, nearEnough(searchOf(piece).bound));
      }
    }

    let sum = 0;
    let max = 0;
    let worst = this.worst?.places;
    for (const piece of shown.flat()) {
      const total = this.totals.get(this.copies.get(piece) ?? piece);
      sum += total?.sum ?? 0;
      if (!total || total.max <= max) continue;
      max = total.max;
      if (max > Math.fround(this.worst?.max ?? 0))
        worst = placesOf(ordered(piece.side, vertexAddress(context, piece, total.row), undefined));
    }
    const vertices = sumOf(shown.flat(), ({ outline }) => outline.vertices);
    return { maxDeviation: max, meanDeviation: sum / (vertices || 1), diagonal, worst };
  }
}
