import { mat4 } from 'gl-matrix';
import type { Numbers } from '../../asset/table';
import { awaitBoth, both, SIDES, type Both } from '../../common/both';
import type { Context } from '../context';
import type { Link, Spot } from '../drawn/links';
import { blend } from '../drawn/samples';
import { degreesBetween, distanceBetween } from '../drawn/vectors';
import { LOSSY } from '../tolerance';
import type { CoarsePair, Sight } from './codec-noise';
import type { ImageStore } from './image-store';
import type { ChannelPair, MaterialPair } from './material-pairs';
import { writeOutcome, type Inputs } from './outcome';
import { filteredTexel, nearestTexel, wrapped, type Texels } from './texels';
import { uvLimits, uvsOf } from './uvs';

/** Which of the things that make a channel is not the same at a place. */
export type Cause = 'material' | 'image' | 'uvs' | 'vertex colours';

/** Other triangles on one surface bend its UVs a little. */
const UV_LEEWAY_OF_PROBES = 4;

const ALPHA = 3;

export function sightOf({ materials }: MaterialPair, { kind }: ChannelPair): Sight {
  const [first, second] = kind.components;
  return {
    byAlpha: Boolean(kind.isBase) && materials.every(({ alphaMode = 'OPAQUE' }) => alphaMode !== 'OPAQUE'),
    component: second === undefined && first !== ALPHA ? first : undefined,
  };
}

export function imagesOf({ textures: [a, b] }: ChannelPair): Both<number> | undefined {
  return a && b && [a.image, b.image];
}

/** Reads one channel of two materials at the places of a Link. */
export class ChannelReader {
  /** Of the last place that was read. */
  readonly outcomes = both(() => new Float64Array(4));
  cause: Cause = 'material';
  /** Where both sides have a texture. */
  coarse?: CoarsePair;
  readonly uvs: Both<Numbers | undefined>;

  private full: Both<Texels | undefined> = [undefined, undefined];
  private readonly uvLimit: number;
  private readonly inputs: Both<Inputs>;
  private readonly stored = both(() => new Float64Array(2));
  private readonly places = both(() => new Float64Array(2));
  private readonly sameFactors: boolean;
  private readonly sameWraps: boolean;
  private readonly sight: Sight;

  constructor(
    context: Context,
    private readonly link: Link,
    pair: MaterialPair,
    readonly channel: ChannelPair,
  ) {
    const { surfaces } = link;
    const { textures, factors } = channel;
    const [a, b] = textures;
    this.uvs = both((side) => textures[side] && uvsOf(surfaces[side], textures[side]));
    this.uvLimit = a && b ? uvLimits(context, surfaces, [a, b]).limits.visible : 0;
    this.inputs = both((side) => ({
      material: pair.materials[side],
      factor: factors[side],
      texel: textures[side] && new Float64Array(4),
      vertexColor: new Float64Array(4).fill(1),
      scale: Math.cbrt(Math.abs(mat4.determinant(surfaces[side].world))),
    }));
    this.sameFactors = factors[0].join() === factors[1].join();
    this.sameWraps = a?.wrap.join() === b?.wrap.join();
    this.sight = sightOf(pair, channel);
  }

  /** The thickest that a volume is, in metres. */
  get thickness(): number {
    return Math.max(...this.inputs.map(({ factor, scale }) => Math.abs(factor[0] ?? 0) * scale));
  }

  /** Decodes what will be read, and gives whether it could. `uvsDiffer` says that the two sides may read other places. */
  async load(store: ImageStore, uvsDiffer: boolean): Promise<boolean> {
    const { textures } = this.channel;
    const images = imagesOf(this.channel);
    if (images) this.coarse = await store.coarse(images, this.sight);
    if (images && (!this.coarse || (!uvsDiffer && this.sameWraps))) return this.coarse !== undefined;
    this.full = await awaitBoth(async (side) => textures[side] && store.pixels(side, textures[side].image));
    if (this.coarse?.alike) this.full[1] = this.full[0];
    return SIDES.every((side) => !textures[side] || this.full[side]);
  }

  /** The difference between the two sides at a place: in levels, in degrees for a normal map, in metres for a thickness. */
  errorAt(spots: Both<Spot>, probed: boolean): number {
    const { kind } = this.channel;
    const [a, b] = this.outcomes;
    this.cause = 'material';
    if (kind.isBase) this.readVertexColors(spots);
    this.readTexels(spots, probed);
    for (const side of SIDES) writeOutcome(kind, this.inputs[side], this.outcomes[side]);
    if (kind.form === 'normal') return degreesBetween(a, b);
    let error = 0;
    for (let k = 0; k < kind.components.length; k++)
      if (!Object.is(a[k], b[k])) error = Math.max(error, Math.abs((a[k] ?? 0) - (b[k] ?? 0)));
    // A strong emission goes far past white, and there only its proportion shows.
    if (kind.form === 'color') error /= Math.max(255, a[0] ?? 0, a[1] ?? 0, a[2] ?? 0) / 255;
    if (Number.isNaN(error)) return Infinity;
    const opacity = Math.max(this.inputs[0].texel?.[3] ?? 255, this.inputs[1].texel?.[3] ?? 255) / 255;
    return this.sight.byAlpha && kind.form === 'color' ? error * opacity : error;
  }

  private readVertexColors(spots: Both<Spot>): void {
    const [a, b] = this.inputs;
    for (const side of SIDES) {
      const surface = this.link.surfaces[side];
      const colors = surface.geometry.attributes.get('COLOR_0');
      if (colors && colors.size <= 4)
        blend(surface, spots[side], colors.values, colors.size, this.inputs[side].vertexColor);
    }
    // Rounding a dark linear colour to 8 bits is several levels of sRGB, and is not seen.
    if (distanceBetween(a.vertexColor, b.vertexColor, 4) <= LOSSY.color) {
      const onBoth = this.link.surfaces.every(({ geometry }) => geometry.attributes.has('COLOR_0'));
      if (onBoth) b.vertexColor.set(a.vertexColor);
    } else if (this.sameFactors) this.cause = 'vertex colours';
  }

  private readTexels(spots: Both<Spot>, probed: boolean): void {
    const { stored, places, coarse, inputs } = this;
    const { textures } = this.channel;
    for (const side of SIDES) {
      const uvs = this.uvs[side];
      if (uvs) blend(this.link.surfaces[side], spots[side], uvs, 2, stored[side]);
      for (let k = 0; uvs && k < 2; k++) places[side][k] = wrapped(stored[side][k] ?? 0, textures[side]?.wrap[k] ?? 0);
    }
    const limit = this.uvLimit * (probed ? UV_LEEWAY_OF_PROBES : 1);
    const sameUv = distanceBetween(...stored, 2) <= limit;
    const samePlace = coarse && ((sameUv && this.sameWraps) || distanceBetween(...places, 2) <= limit);
    for (const side of SIDES) {
      const { texel } = inputs[side];
      const use = textures[side];
      if (!texel || !use) continue;
      const texels = (probed && coarse?.alike ? undefined : this.full[side]) ?? coarse?.blocks[side];
      if (samePlace) nearestTexel(coarse.blocks[side], places[0], texel);
      else if (texels) filteredTexel(texels, use, places[side], texel);
    }
    const [a, b] = inputs;
    if (!a.texel || !b.texel || !this.sameFactors || !distanceBetween(a.texel, b.texel, 4)) return;
    this.cause = samePlace ? 'image' : sameUv ? 'material' : 'uvs';
  }
}
