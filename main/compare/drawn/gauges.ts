/** Says which attributes of two Surfaces are to be compared, and how. */
import { mat4 } from 'gl-matrix';
import type { Numbers } from '../../asset/table';
import { both, SIDES, type Both, type SideIndex } from '../../common/both';
import { vertexCount, type Attribute } from '../geometry/primitive';
import type { Context } from '../context';
import { scaleOf } from '../geometry/space';
import { sameBits } from '../lists';
import type { MaterialPair } from '../shading/material-pairs';
import { uvLimits } from '../shading/uvs';
import { LOSSY } from '../tolerance';
import { angleLimits, type Limits } from './limits';
import type { Link } from './links';
import type { Quantity } from './measure';
import { pairTargets, targetLabel } from './morph-targets';
import type { Samples } from './samples';
import type { Surface } from './surface';
import { degreesBetween, directionsOf, distanceBetween, mapRows, spanOf } from './vectors';
import { weightGauge } from './weights';

/** Measures one attribute of a Link. */
export interface Gauge extends Quantity {
  /** Where the values are stored, to mark those that differ. */
  stored: Both<Attribute | undefined>;
  /** The values that it compares are the same on both sides, bit for bit. */
  unchanged?: boolean;
  errorAt(samples: Samples, sample: number): number;
}

type Metric = (a: Float64Array, b: Float64Array, size: number, flipped: boolean) => number;

function vectorGauge(
  quantity: Quantity,
  stored: Gauge['stored'],
  values: Both<Numbers>,
  size: number,
  metric: Metric = distanceBetween,
): Gauge {
  const a = new Float64Array(size);
  const b = new Float64Array(size);
  const errorAt: Gauge['errorAt'] = (samples, sample) => {
    samples.read(0, sample, values[0], size, a);
    samples.read(1, sample, values[1], size, b);
    return metric(a, b, size, samples.flipped[sample] ?? false);
  };
  return { ...quantity, stored, errorAt, unchanged: sameBits(...values) };
}

const scaled = (allowed: number, visible: number): Limits => ({ allowed, visible, glaring: 50 * visible });

class GaugeList {
  readonly gauges: Gauge[] = [];
  /** Attributes that a gauge or the shading answers for. */
  readonly covered = both(() => new Set<string>());

  constructor(
    private readonly context: Context,
    private readonly link: Link,
    private readonly materials: readonly MaterialPair[],
  ) {}

  private stored(name: string): Gauge['stored'] {
    return both((side) => this.link.surfaces[side].geometry.attributes.get(name));
  }

  private cover(name: string): void {
    for (const names of this.covered) names.add(name);
  }

  addPositions(): void {
    const { surfaces, limits } = this.link;
    const quantity: Quantity = { name: 'POSITION', topic: 'place', unit: 'metres', limits };
    const stored = both((side) => surfaces[side].geometry.position);
    this.gauges.push(vectorGauge(quantity, stored, [surfaces[0].positions, surfaces[1].positions], 3));
  }

  addDirections(): void {
    const [a, b] = this.link.surfaces;
    const limits = angleLimits(this.context, a.piece, b.piece);
    const twoSided = this.materials.every(({ doubleSided }) => doubleSided);
    // The back of a double-sided face is lit with its normal reversed.
    const sign = (flipped: boolean): number => (flipped && twoSided ? -1 : 1);
    if (a.normals && b.normals) {
      const topic = this.materials.some(({ lit }) => lit) ? 'direction' : 'undrawn';
      const metric: Metric = (p, q, _, flipped) => degreesBetween(p, q, sign(flipped));
      const quantity: Quantity = { name: 'NORMAL', topic, unit: 'degrees', limits };
      this.gauges.push(vectorGauge(quantity, this.stored('NORMAL'), [a.normals, b.normals], 3, metric));
      this.cover('NORMAL');
    }
    if (a.tangents && b.tangents) {
      const topic = this.materials.some(({ usesTangents }) => usesTangents) ? 'direction' : 'undrawn';
      const metric: Metric = (p, q) => ((p[3] ?? 0) * (q[3] ?? 0) < 0 ? 180 : degreesBetween(p, q, 1));
      const quantity: Quantity = { name: 'TANGENT', topic, unit: 'degrees', limits };
      this.gauges.push(vectorGauge(quantity, this.stored('TANGENT'), [a.tangents, b.tangents], 4, metric));
      this.cover('TANGENT');
    }
  }

  addColors(): void {
    const stored = this.stored('COLOR_0');
    const [a, b] = stored;
    if (!a || !b) return;
    const withAlpha = ({ values, size }: Attribute): Numbers =>
      size === 4
        ? values
        : mapRows(values, size, 4, (row, into) => into.set([row[0] ?? 0, row[1] ?? 0, row[2] ?? 0, 1]));
    const limits = scaled(this.context.tolerance.color, LOSSY.color);
    this.gauges.push(
      vectorGauge({ name: 'COLOR_0', topic: 'attribute', limits }, stored, [withAlpha(a), withAlpha(b)], 4),
    );
    this.cover('COLOR_0');
  }

  /** UVs are compared as the textures are read with them, so it makes no difference where a transform of them is kept. */
  addUvs(): void {
    const seen = new Set<string>();
    for (const { textures } of this.materials.flatMap(({ channels }) => channels)) {
      for (const side of SIDES) if (textures[side]) this.covered[side].add(textures[side].attribute);
      const [a, b] = textures;
      if (!a || !b || seen.has(`${a.mapping} ${b.mapping}`)) continue;
      seen.add(`${a.mapping} ${b.mapping}`);
      const { surfaces } = this.link;
      const { uvs, limits } = uvLimits(this.context, surfaces, [a, b]);
      const stored = both((side) => surfaces[side].geometry.attributes.get((side ? b : a).attribute));
      this.gauges.push(vectorGauge({ name: a.attribute, topic: 'attribute', limits }, stored, uvs, 2));
    }
  }

  addWeights(): void {
    const gauge = weightGauge(this.context, this.link.surfaces);
    if (gauge) this.gauges.push(gauge);
    for (const side of gauge ? SIDES : []) {
      const names = [...this.link.surfaces[side].geometry.attributes.keys()];
      for (const name of names) if (/^(JOINTS|WEIGHTS)_\d+$/.test(name)) this.covered[side].add(name);
    }
  }

  /** What a target adds to an attribute, in the world. A target that leaves the attribute out adds nothing. */
  private offsets(side: SideIndex, name: string, attribute: Attribute | undefined, size: number): Numbers {
    const { geometry, world }: Surface = this.link.surfaces[side];
    if (attribute?.size !== size) return new Float32Array(vertexCount(geometry) * size);
    if (size !== 3 || !['POSITION', 'NORMAL', 'TANGENT'].includes(name)) return attribute.values;
    if (name === 'POSITION') return directionsOf(attribute.values, world);
    const turn = name === 'NORMAL' ? mat4.transpose([], mat4.invert([], world) ?? world) : world;
    const scale = scaleOf(turn as number[]) || 1;
    return directionsOf(
      attribute.values,
      [...turn].map((value) => value / scale),
    );
  }

  addTargets(): void {
    const { context, link } = this;
    const [a, b] = link.surfaces;
    if (!a.geometry.targets.length && !b.geometry.targets.length) return;
    const meshes = both((side) => link.surfaces[side].piece.draw.mesh);
    const turn = angleLimits(context, a.piece, b.piece);
    const radians = (degrees: number): number => (degrees * Math.PI) / 180;
    for (const pair of pairTargets(context, meshes)) {
      const targets = both((side) => link.surfaces[side].geometry.targets[pair[side]]);
      for (const name of new Set(targets.flatMap((target) => [...(target?.keys() ?? [])]))) {
        // Offsets of an attribute that was dropped as unused go with it.
        if (name !== 'POSITION' && this.stored(name).includes(undefined)) continue;
        const stored = both((side) => targets[side]?.get(name));
        const size = (stored[0] ?? stored[1])?.size ?? 0;
        const values = both((side) => this.offsets(side, name, stored[side], size));
        // The base and the offset are each rounded, so a morphed vertex may be off by twice as much.
        const place = { ...link.limits, allowed: link.limits.allowed * 2, visible: link.limits.visible * 2 };
        const quantity: Quantity = {
          name: `${targetLabel(context, meshes, pair)}.${name}`,
          topic: 'deformation',
          unit: name === 'POSITION' ? 'metres' : undefined,
          limits: name === 'POSITION' ? place : scaled(radians(turn.allowed), radians(turn.visible)),
        };
        this.gauges.push(vectorGauge(quantity, stored, values, size));
      }
    }
  }

  addUndrawn(): void {
    const { tolerance } = this.context;
    for (const name of this.link.surfaces[0].geometry.attributes.keys()) {
      const stored = this.stored(name);
      const [a, b] = stored;
      if (!a || a.size !== b?.size || this.covered.some((names) => names.has(name))) continue;
      this.cover(name);
      const span = Math.min(spanOf(a.values), spanOf(b.values));
      const isColor = name.startsWith('COLOR_');
      const isId = a.step === 1 || b.step === 1 || /^_(FEATURE_ID|BATCHID)/.test(name);
      // However many ids there are, one must not pass for the next.
      const limit = ({ uv, color }: typeof tolerance): number =>
        isColor ? color : Math.min(uv * span, isId ? 0.25 : Infinity);
      const quantity: Quantity = { name, topic: 'undrawn', limits: scaled(limit(tolerance), limit(LOSSY)) };
      this.gauges.push(vectorGauge(quantity, stored, [a.values, b.values], a.size));
    }
  }
}

/** `uncompared` has the attributes of each side that no gauge answers for, since the other side lacks them. */
export function gaugesFor(
  context: Context,
  link: Link,
  materials: readonly MaterialPair[],
): { gauges: Gauge[]; uncompared: Both<string[]> } {
  const list = new GaugeList(context, link, materials);
  list.addPositions();
  list.addDirections();
  list.addColors();
  list.addUvs();
  list.addWeights();
  list.addTargets();
  list.addUndrawn();
  const uncompared = both((side) =>
    [...link.surfaces[side].geometry.attributes.keys()].filter((name) => !list.covered[side].has(name)),
  );
  return { gauges: list.gauges, uncompared };
}
