import { both } from '../both';
import type { Context } from '../context';
import { alongSlant, boxMisfit, centreOf } from '../geometry/space';
import type { Draw } from '../layout';
import { groupBy } from '../lists';
import type { Both, SideIndex } from '../result';
import type { Footing } from './hierarchy';
import { Pairing, type CostRule } from './pairing';

/** Boxes that are further apart than this share of their size are not those of one thing in one place. */
const IN_PLACE = 0.02;

export interface DrawMatch {
  /** Drawn by matching nodes. */
  owned: Both<Draw>[];
  /** Drawn by unrelated nodes, but in one place: what instancing and flattening leave. */
  adopted: Both<Draw>[];
  alone: Both<Draw[]>;
}

/** Equal for draws that can stand in for each other. */
export function companyOf(context: Context, footings: Both<Footing[]>, side: SideIndex, draw: Draw): string {
  const { source } = context.layouts[side].nodes[draw.node] ?? {};
  const weights = source?.weights ?? context.sides[side].gltf.meshes?.[draw.mesh]?.weights ?? [];
  const footing = footings[side][draw.node];
  const moves = draw.skin === undefined ? footing?.company : `${footing?.scenes} skinned`;
  return `${moves}|${weights.some(Boolean) ? weights.join() : ''}|${draw.custom}`;
}

export function matchDraws(context: Context, footings: Both<Footing[]>): DrawMatch {
  const draws = both((side) => context.layouts[side].nodes.flatMap((node) => node.draws));
  const pairing = new Pairing([draws[0].length, draws[1].length]);
  const drawAt = (side: SideIndex, index: number): Draw => draws[side][index] as Draw;
  const elements = (side: SideIndex, { mesh }: Draw): number => context.sides[side].meshes[mesh]?.elements ?? 0;
  const rule = (most: number): CostRule => ({
    place: (side, index) => alongSlant(centreOf(drawAt(side, index).box)),
    cost: (indexA, indexB) => {
      const [a, b] = [drawAt(0, indexA), drawAt(1, indexB)];
      const cost =
        boxMisfit(a.box, b.box) + Math.abs(elements(0, a) - elements(1, b)) / (elements(0, a) + elements(1, b) || 1);
      return cost <= most ? cost + Number(a.custom !== b.custom) * IN_PLACE : Infinity;
    },
  });
  const company = (side: SideIndex, index: number): string => companyOf(context, footings, side, drawAt(side, index));
  const owner = (side: SideIndex, index: number): number =>
    context.pairings.node.id(side, footings[side][drawAt(side, index).node]?.owner);

  // Draws that no node owns are matched with those of unrelated nodes, below.
  const families = pairing.groups((side, index) => (owner(side, index) < 0 ? '' : owner(side, index)));
  for (const family of families) {
    const [a, b] = family;
    if (a.length === 1 && b.length === 1) pairing.join(a[0] ?? -1, b[0] ?? -1);
    else {
      // Instances of a node that has moved are where they were within that node.
      pairing.byKey((side, index) => {
        const { instance, matrix, custom } = drawAt(side, index);
        return instance === undefined ? '' : matrix.join() + custom;
      }, family);
      pairing.byCost(rule(IN_PLACE), family);
    }
  }
  const inFamily = pairing.pairs.length;
  for (const group of pairing.groups(company)) pairing.byCost(rule(IN_PLACE), group);
  const inPlace = pairing.pairs.length;
  for (const family of families) {
    const own = both((side) => family[side].filter((index) => !footings[side][drawAt(side, index).node]?.folded));
    pairing.byCost(rule(Infinity), own);
    pairing.byUniqueKey(() => 'the only one left', family);
  }

  const pairs = pairing.pairs.map((pair) => both((side) => drawAt(side, pair[side])));
  const alone = pairing.alone();
  return {
    owned: [...pairs.slice(0, inFamily), ...pairs.slice(inPlace)],
    adopted: pairs.slice(inFamily, inPlace),
    alone: both((side) => alone[side].map((index) => drawAt(side, index))),
  };
}

/** The primitives that are likely to be the same, in the meshes that these draws show. */
export function matchPrimitives(
  { sides }: Context,
  pairs: readonly Both<Draw>[],
): Both<[mesh: number, primitive: number]>[] {
  const distinct = [...groupBy(pairs, ([a, b]) => a.mesh * 2 ** 26 + b.mesh).values()];
  return distinct.flatMap(([pair]) => {
    if (!pair) return [];
    const lists = both((side) => sides[side].meshes[pair[side].mesh]?.primitives ?? []);
    const pairing = new Pairing([lists[0].length, lists[1].length]);
    pairing.byCost({
      place: (side, index) => lists[side][index]?.elements ?? 0,
      cost: (indexA, indexB) => {
        const [a, b] = [lists[0][indexA], lists[1][indexB]];
        return a && b
          ? boxMisfit(a.box, b.box) + Math.abs(a.elements - b.elements) / (a.elements + b.elements)
          : Infinity;
      },
    });
    return pairing.pairs.map((indices) =>
      both((side): [number, number] => [pair[side].mesh, lists[side][indices[side]]?.primitive ?? 0]),
    );
  });
}
