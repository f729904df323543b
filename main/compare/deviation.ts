import { awaitBoth, ordered, other, SIDES, type Both } from '../asset/both';
import type { Context } from './context';
import { rowOf, vertexCount } from './geometry/part';
import { boxGap, diagonalOf, IDENTITY, sameMatrix } from './geometry/space';
import type { Draw } from './layout';
import type { Placement } from './objects/placement';
import { placesOf } from './report';
import type { Deviation, HeatPart } from './result';
import { NOISE } from './tolerance';
import { WorldSurface, type Posed } from './world-surface';

/** A draw on the other side that is likely to be the nearest, and how far off it is if that is known already. */
interface Twin {
  draw: Draw;
  distance?: number;
}

function twinsOf(surfaces: Both<WorldSurface>, placements: readonly Placement[]): Map<Draw, Twin> {
  const shown = new Set(surfaces.flatMap(({ draws }) => draws));
  const twins = new Map<Draw, Twin>();
  for (const { draws, fit } of placements) {
    const [a, b] = draws;
    if (!shown.has(a) || !shown.has(b)) continue;
    const rigid = fit.exact && fit.transform === IDENTITY && !surfaces[0].isDeformed(a) && !surfaces[1].isDeformed(b);
    // The same vertices under transforms that only noise parts: the shift of their bounds says all there is to say.
    const still = rigid && sameMatrix(a.world, b.world, NOISE.axes / 10, (NOISE.position / 10) * diagonalOf(a.box));
    const distance = still ? boxGap(a.box, b.box) : undefined;
    twins.set(a, { draw: b, distance }).set(b, { draw: a, distance });
  }
  return twins;
}

function heatPart({ draw, part }: Posed, distances: Float32Array, known: HeatPart | undefined): HeatPart {
  const rows = rowOf(part, vertexCount(part) - 1) + 1;
  const heat = known ?? { node: draw.node, mesh: part.mesh, primitive: part.primitive, values: new Float32Array(rows) };
  // The instances of a node share one set of values, which shows the worst of them.
  distances.forEach((distance, vertex) => {
    const row = rowOf(part, vertex);
    heat.values[row] = Math.max(heat.values[row] ?? 0, distance);
  });
  return heat;
}

/** The distance from each vertex of either default scene to the surface of the other, in world space. */
export async function measureDeviation(
  context: Context,
  placements: readonly Placement[],
  keepHeat: boolean,
): Promise<{ deviation: Deviation; heat: Both<HeatPart[]> }> {
  const surfaces = await awaitBoth((side) => WorldSurface.of(context, side));
  const twins = twinsOf(surfaces, placements);
  const deviation: Deviation = {
    maxDeviation: 0,
    meanDeviation: 0,
    diagonal: Math.max(...surfaces.map(({ box }) => diagonalOf(box))),
  };
  const heat = [new Map<string, HeatPart>(), new Map<string, HeatPart>()] as const;
  const point = new Float64Array(3);
  let [sum, count] = [0, 0];

  for (const side of SIDES) {
    const [own, others] = [surfaces[side], surfaces[other(side)]];
    for (const [done, draw] of own.draws.entries()) {
      context.onProgress({
        fraction: (side + done / own.draws.length) / 2,
        stage: 'Measuring the distance between the surfaces',
      });
      const vertices = context.sides[side].meshes[draw.mesh]?.vertices ?? 0;
      const twin = twins.get(draw);
      count += vertices;
      if (twin?.distance !== undefined) {
        sum += twin.distance * vertices;
        deviation.maxDeviation = Math.max(deviation.maxDeviation, twin.distance);
        continue;
      }
      others.trim();
      const counterparts = twin ? await others.pose(twin.draw) : [];
      for (const [index, posed] of (await own.pose(draw)).entries()) {
        const { positions } = posed;
        const same = counterparts[index]?.positions;
        const distances = new Float32Array(positions.length / 3);
        for (let at = 0; at < positions.length; at += 3) {
          if (
            same &&
            positions[at] === same[at] &&
            positions[at + 1] === same[at + 1] &&
            positions[at + 2] === same[at + 2]
          )
            continue;
          for (let axis = 0; axis < 3; axis++) point[axis] = positions[at + axis] ?? 0;
          let distance = others.distance(point);
          while (others.wanted) {
            await others.load(others.wanted);
            distance = others.distance(point);
          }
          // A vertex that is no number, or an empty scene, has no distance. Both are reported as changes.
          if (!Number.isFinite(distance)) continue;
          distances[at / 3] = distance;
          sum += distance;
          if (distance <= deviation.maxDeviation) continue;
          deviation.maxDeviation = distance;
          deviation.worst = placesOf(ordered(side, own.addressOf(posed, at / 3), others.lastPlace(point)));
        }
        const key = `${draw.node} ${posed.part.primitive}`;
        if (keepHeat) heat[side].set(key, heatPart(posed, distances, heat[side].get(key)));
      }
    }
  }
  deviation.meanDeviation = sum / (count || 1);
  return { deviation, heat: [[...heat[0].values()], [...heat[1].values()]] };
}
