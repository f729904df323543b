import { AXES, centreOf, diagonalOf, sizeOf, type Bounds } from '../../math/box';
import { BoxTree } from '../../math/box-tree';
import { boxDistance, unionOf } from '../geometry/space';
import { bestOf, sumOf } from '../lists';
import type { Piece } from './pieces';

/** About this many elements are held in the world at a time. */
const MOST_ELEMENTS = 3_000_000;

/** Some pieces, and those of the other side that hold the nearest place to any point of them. */
export interface Neighbourhood {
  seekers: Piece[];
  neighbours: Piece[];
}

/** Where the points of a piece lie that are searched from, and how far the nearest place can be from them at most. */
export interface Search {
  box: Bounds;
  bound: number;
}

const elementsOf = (pieces: readonly Piece[]): number => sumOf(pieces, ({ outline }) => outline.elements);

class PieceFinder {
  private readonly tree: BoxTree;

  constructor(private readonly pieces: readonly Piece[]) {
    this.tree = new BoxTree(Float64Array.from(pieces.flatMap(({ box }) => [...box.min, ...box.max])));
  }

  addNeighbours({ box, bound }: Search, into: Set<Piece>): void {
    const centre = Float64Array.from(centreOf(box));
    const radius = diagonalOf(box) / 2;
    let furthest = bound;
    // A piece has surface within its diagonal of any point of its box.
    this.tree.search(centre, (furthest + radius) ** 2 + Number.MIN_VALUE, (index) => {
      const other = (this.pieces[index] as Piece).box;
      furthest = Math.min(furthest, boxDistance(box, other) + 2 * radius + diagonalOf(other));
      return 0;
    });
    const reach = (furthest + radius) ** 2 + Number.MIN_VALUE;
    this.tree.search(centre, reach, (index) => {
      const piece = this.pieces[index] as Piece;
      if (boxDistance(box, piece.box) <= furthest) into.add(piece);
      return into.size < this.pieces.length ? reach : 0;
    });
  }
}

function halves(seekers: readonly Piece[]): Piece[][] {
  const size = sizeOf(unionOf(seekers));
  const axis = bestOf(AXES, (each) => size[each]) ?? 0;
  const sorted = seekers.toSorted((p, q) => centreOf(p.box)[axis] - centreOf(q.box)[axis]);
  return [sorted.slice(0, sorted.length >> 1), sorted.slice(sorted.length >> 1)];
}

function nearestFew({ box }: Piece, neighbours: Piece[]): Piece[] {
  let elements = 0;
  return neighbours
    .sort((p, q) => boxDistance(box, p.box) - boxDistance(box, q.box))
    .filter(
      (piece, rank) => (elements += piece.outline.elements) <= MOST_ELEMENTS || !rank || !boxDistance(box, piece.box),
    );
}

/** Splits the work of measuring some pieces against others into lots that fit in memory. */
export function* neighbourhoodsOf(
  all: readonly Piece[],
  others: readonly Piece[],
  searchOf: (seeker: Piece) => Search = ({ box }) => ({ box, bound: Infinity }),
): Generator<Neighbourhood> {
  if (!all.length) return;
  const finder = new PieceFinder(others);
  const lots = [[...all]];
  for (let seekers = lots.pop(); seekers; seekers = lots.pop()) {
    const found = new Set<Piece>();
    for (const seeker of seekers) if (found.size < others.length) finder.addNeighbours(searchOf(seeker), found);
    const neighbours = [...found];
    const [first] = seekers as [Piece];
    if (elementsOf(seekers) + elementsOf(neighbours) <= MOST_ELEMENTS) yield { seekers, neighbours };
    else if (seekers.length > 1) lots.push(...halves(seekers));
    else yield { seekers, neighbours: nearestFew(first, neighbours) };
  }
}
