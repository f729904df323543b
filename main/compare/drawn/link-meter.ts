import { both, other, SIDES, type Both } from '../../common/both';
import type { Context } from '../context';
import { squaredDistance } from '../geometry/closest';
import { rowOf, sameTopology } from '../geometry/primitive';
import { sumOf } from '../lists';
import type { Mark } from '../report';
import { measureImplied } from '../shading/implied';
import type { MaterialPair, MaterialPairs } from '../shading/material-pairs';
import type { Shader } from '../shading/shade';
import type { Contact } from './contact';
import type { Distances } from './distances';
import { gaugesFor, type Gauge } from './gauges';
import type { Heat } from './heat';
import { pickLandmarks } from './landmarks';
import { isFlipped, TURNS, type Link } from './links';
import { Measure } from './measure';
import { Samples } from './samples';
import { longestEdge, vertexAt, vertexDistance } from './surface';

/** A bit for each column in which two rows differ. */
function columnsOff({ stored: [a, b] }: Gauge, vertexA: number, vertexB: number): number {
  const size = a?.size ?? 0;
  let columns = 0;
  for (let k = 0; k < Math.min(size, 16); k++)
    if (a?.values[vertexA * size + k] !== b?.values[vertexB * size + k]) columns |= 1 << k;
  return columns || 0xffff;
}

/** Measures Links, and keeps of each only a Contact. */
export class LinkMeter {
  private readonly hasClips: boolean;

  constructor(
    private readonly context: Context,
    readonly materials: MaterialPairs,
    readonly shader: Shader,
    readonly distances: Distances,
    private readonly heat: Heat,
  ) {
    this.hasClips = context.sides.some(({ objects }) => objects.animation.length);
  }

  /** Whether any clip can move either of two pieces. */
  mayMove(pieces: Contact['pieces']): boolean {
    return this.hasClips && pieces.some(({ deforms, mover }) => deforms || mover >= 0);
  }

  async measure(link: Link): Promise<Contact> {
    const { surfaces, matches, probes } = link;
    const pieces = both((side) => surfaces[side].piece);
    const pairs = this.materials.of([pieces[0].source, pieces[1].source]);
    const samples = new Samples(link);
    const { gauges, uncompared } = gaugesFor(this.context, link, pairs);
    const marks = new Map<Measure, Mark[]>();
    const measures = gauges.map((gauge) => this.readGauge(gauge, samples, marks));
    const winding = this.measureWinding(link, pairs);

    const seen = measures.filter(
      ({ quantity, max }) => quantity.topic === 'attribute' && max > quantity.limits.visible,
    );
    const suspects = new Set([...seen.map(({ quantity }) => quantity.name), ...uncompared.flat()]);
    measures.push(winding.measure, ...measureImplied(this.context, link, pairs));
    for (const pair of pairs) measures.push(...(await this.shader.shade(link, pair, suspects)));
    this.measureDistances(link);

    let area = sumOf(probes, (probe) => (probe.surplus ? 0 : probe.area / 2));
    let inOrder = sameTopology(surfaces[0].geometry, surfaces[1].geometry);
    for (let i = 0; i < matches.length; i += 3) {
      area += surfaces[0].areas[matches[i] ?? 0] ?? 0;
      inOrder &&= matches[i] === matches[i + 1] && !matches[i + 2];
    }
    const isDrawn = (name: string): boolean =>
      name === 'COLOR_0' || measures.some(({ quantity }) => quantity.name === name);
    return {
      pieces,
      area,
      matched: matches.length / 3,
      flipped: winding.count,
      measures: measures.filter(({ max }) => max > 0),
      areaScale: 1,
      lone: both((side) => uncompared[side].filter((name) => !isDrawn(name) || uncompared[other(side)].includes(name))),
      sameRows: inOrder,
      marks,
      landmarks: this.mayMove(pieces) ? pickLandmarks(samples) : undefined,
    };
  }

  private readGauge(gauge: Gauge, samples: Samples, marks: Map<Measure, Mark[]>): Measure {
    const { name, topic, unit, limits, stored } = gauge;
    const { surfaces } = samples.link;
    const measure = new Measure({ name, topic, unit, limits });
    if (gauge.unchanged && samples.rowForRow) return measure;
    const cells: Both<number[]> = [[], []];
    // How far a probe is from the surface was judged when it was made.
    const count = topic === 'place' ? samples.pairs : samples.count;
    for (let sample = 0; sample < count; sample++) {
      const error = gauge.errorAt(samples, sample);
      const isWorst = measure.record(error, samples.areas[sample] ?? 0, sample >= samples.pairs);
      if (!isWorst && !(this.context.forWindow && error > limits.allowed)) continue;
      const vertices = both((side) => samples.vertices[side][sample] ?? 0);
      const rows = both((side) => rowOf(surfaces[side].geometry, vertices[side]));
      if (isWorst) measure.worst = rows;
      for (const side of this.context.forWindow && error > limits.allowed ? SIDES : []) {
        if (topic === 'direction') this.heat.add(surfaces[side], 'shading', vertices[side], error);
        if (sample < samples.pairs) cells[side].push(rows[side], columnsOff(gauge, ...vertices));
      }
    }
    const marked = SIDES.flatMap((side): Mark[] =>
      stored[side] && cells[side].length ? [{ side, accessor: stored[side].accessor, cells: cells[side] }] : [],
    );
    if (marked.length) marks.set(measure, marked);
    return measure;
  }

  /** The error of a face that is turned round is 1. It is seen unless both of its sides are drawn. */
  private measureWinding(link: Link, pairs: readonly MaterialPair[]): { measure: Measure; count: number } {
    const { surfaces, matches, probes } = link;
    const [a] = surfaces;
    const visible = pairs.every(({ doubleSided }) => doubleSided) ? 2 : 0.1;
    const limits = { allowed: this.context.tolerance.lossy ? visible : 0, visible, glaring: 1 };
    const measure = new Measure({ name: 'winding', topic: 'direction', limits });
    const flipped = new Set<number>();
    const record = (elements: Both<number>, area: number, probed: boolean): void => {
      flipped.add(elements[0]);
      for (const side of SIDES) {
        for (let corner = 0; corner < 3; corner++)
          this.heat.add(surfaces[side], 'shading', vertexAt(surfaces[side], elements[side], corner), 180);
      }
      if (measure.record(1, area, probed))
        measure.worst = both((side) => rowOf(surfaces[side].geometry, vertexAt(surfaces[side], elements[side], 0)));
    };
    for (let i = 0; i < matches.length; i += 3) {
      if (!isFlipped(surfaces, matches[i + 2] ?? 0)) continue;
      const elements: Both<number> = [matches[i] ?? 0, matches[i + 1] ?? 0];
      const area = a.areas[elements[0]] ?? 0;
      // Rounding can turn a sliver over.
      const shift = vertexDistance(
        a,
        vertexAt(a, elements[0], 0),
        surfaces[1],
        vertexAt(surfaces[1], elements[1], TURNS[3]?.[matches[i + 2] ?? 0]?.[0] ?? 0),
      );
      if ((2 * area) / longestEdge(a, elements[0]) > 2 * shift) record(elements, area, false);
    }
    for (const { spots, area, flipped: isOver } of probes)
      if (isOver) record([spots[0].element, spots[1].element], area / 2, true);
    return { measure, count: flipped.size };
  }

  /** The distance from each matched vertex to the elements that stand for those around it. */
  private measureDistances({ surfaces, matches }: Link): void {
    const point = new Float64Array(3);
    const weights = new Float64Array(3);
    for (const side of SIDES) {
      const own = surfaces[side];
      const counterpart = surfaces[other(side)];
      const distances = this.distances.of(own);
      for (let i = 0; i < matches.length; i += 3) {
        const element = matches[i + other(side)] ?? 0;
        for (let corner = 0; corner < own.arity; corner++) {
          const vertex = vertexAt(own, matches[i + side] ?? 0, corner);
          if (distances[vertex] === 0) continue;
          for (let axis = 0; axis < 3; axis++) point[axis] = own.positions[vertex * 3 + axis] ?? 0;
          const isSame = vertexDistance(own, vertex, counterpart, vertexAt(counterpart, element, corner)) === 0;
          const distance = isSame ? 0 : Math.sqrt(squaredDistance(counterpart, element, point, weights));
          if (distance < (distances[vertex] ?? 0)) distances[vertex] = distance;
        }
      }
    }
  }
}
