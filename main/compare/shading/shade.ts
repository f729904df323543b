/** Compares what two materials come out as, over the places where a Link has them on each other. */
import { both, SIDES, type Both } from '../../common/both';
import type { Context } from '../context';
import type { Heat } from '../drawn/heat';
import type { Limits } from '../drawn/limits';
import type { Link, Spot } from '../drawn/links';
import { Measure, type Quantity } from '../drawn/measure';
import { vertexNear } from '../drawn/samples';
import { visitPlaces } from '../drawn/sampling';
import { vertexAt } from '../drawn/surface';
import { rowOf } from '../geometry/primitive';
import { entryOf } from '../lists';
import { LOSSY } from '../tolerance';
import { ChannelReader, imagesOf, sightOf, type Cause } from './channel-reader';
import type { ImageStore } from './image-store';
import type { ChannelPair, MaterialPair } from './material-pairs';

/** The most places that one channel of one Link is read at to find a changed block of an image. */
const MOST_PLACES = 1_000_000;
/** A volume's thickness only tints and bends what is behind it, so a small share of it is not seen. */
const UNSEEN_THICKNESS = 0.03;
/** Roughness, metalness and the like show less than a colour does, by this factor. */
const NUMBER_LEEWAY = 5;

/** The errors of one channel that have one cause. */
export class ShadingMeasure extends Measure {
  /** What the channel comes out as where it is worst. */
  example: Both<Float64Array> = [new Float64Array(4), new Float64Array(4)];

  constructor(
    quantity: Quantity,
    readonly cause: Cause,
    readonly pair: MaterialPair,
    readonly channel: ChannelPair,
  ) {
    super(quantity);
  }
}

function quantityOf({ tolerance }: Context, reader: ChannelReader, variant: string): Quantity {
  const { form, name } = reader.channel.kind;
  const of = (unit: Quantity['unit'], limits: Limits): Quantity => ({
    name: name + variant,
    topic: 'material',
    unit,
    limits,
  });
  const judged = (strict: number, visible: number, glaring: number): Limits => ({
    allowed: tolerance.lossy ? visible : strict,
    visible,
    glaring,
  });
  if (form === 'normal') return of('degrees', judged(tolerance.degrees, LOSSY.degrees, 60));
  if (form === 'thickness') {
    const { thickness } = reader;
    return of(
      'metres',
      judged(thickness * Math.max(tolerance.factor, 2 ** -20), thickness * UNSEEN_THICKNESS, thickness),
    );
  }
  const leeway = form === 'color' || form === 'alpha' ? 1 : NUMBER_LEEWAY;
  return of('levels', judged(tolerance.levels, LOSSY.levels * leeway, 100 * leeway));
}

export class Shader {
  private readonly verdicts = new Map<MaterialPair, Promise<boolean>>();

  /** `cell` is the area that one place stands for, at most. */
  constructor(
    private readonly context: Context,
    private readonly images: ImageStore,
    private readonly heat: Heat,
    private readonly cell: number,
  ) {}

  /** Whether a channel comes out the same wherever its UVs, its vertex colours and its scale are the same. */
  private async isInert(pair: MaterialPair, channel: ChannelPair): Promise<boolean> {
    const [a, b] = channel.textures;
    const [alphaA, alphaB] = pair.materials.map(
      ({ alphaMode = 'OPAQUE', alphaCutoff = 0.5 }) => alphaMode + alphaCutoff,
    );
    if (channel.kind.form === 'alpha' && alphaA !== alphaB) return false;
    if (channel.factors[0].join() !== channel.factors[1].join() || a?.wrap.join() !== b?.wrap.join()) return false;
    const images = imagesOf(channel);
    return !images || this.images.looksAlike(images, sightOf(pair, channel));
  }

  /** Whether two materials come out the same on the very same vertices. */
  async comeOutAlike(pair: MaterialPair): Promise<boolean> {
    return entryOf(this.verdicts, pair, async () => {
      for (const channel of pair.channels) {
        const [a, b] = channel.textures;
        if (a?.mapping !== b?.mapping || !(await this.isInert(pair, channel))) return false;
      }
      return true;
    });
  }

  /** `suspects` are the attributes that differ enough to be seen, or that one side lacks. */
  async shade(link: Link, pair: MaterialPair, suspects: ReadonlySet<string>): Promise<ShadingMeasure[]> {
    const measures: ShadingMeasure[] = [];
    for (const channel of pair.channels) {
      const { kind, textures, factors } = channel;
      const uvsDiffer = textures.some((use) => use && suspects.has(use.attribute));
      const mayDiffer =
        uvsDiffer ||
        (kind.isBase && suspects.has('COLOR_0')) ||
        (kind.form === 'thickness' && factors.flat().some(Boolean));
      if (!mayDiffer && (await this.isInert(pair, channel))) continue;
      const reader = new ChannelReader(this.context, link, pair, channel);
      if (await reader.load(this.images, uvsDiffer)) measures.push(...this.measure(link, pair, reader));
    }
    return measures;
  }

  /** How many places each triangle of A needs: by its area, and so that no changed block of an image is passed over. */
  private density(link: Link, reader: ChannelReader): (element: number) => number {
    const [surface] = link.surfaces;
    const varies = reader.uvs.some(Boolean) || link.surfaces.some(({ geometry }) => geometry.attributes.has('COLOR_0'));
    if (!varies || surface.arity === 1) return () => 1;
    const cell = Math.min(this.cell, surface.piece.area / 256) || Infinity;
    const byArea = (element: number): number => Math.ceil((surface.areas[element] ?? 0) / cell) || 1;
    const [uvs] = reader.uvs;
    const blocks = reader.coarse?.alike === false ? reader.coarse.blocks[0] : undefined;
    if (!uvs || !blocks || surface.arity < 3) return byArea;
    const byBlocks = (element: number): number => {
      const along = (corner: number, axis: number): number =>
        (uvs[vertexAt(surface, element, corner) * 2 + axis] ?? 0) -
        (uvs[vertexAt(surface, element, 0) * 2 + axis] ?? 0);
      const area = Math.abs(along(1, 0) * along(2, 1) - along(1, 1) * along(2, 0)) / 2;
      return 3 * Math.min(1, area || 0) * blocks.width * blocks.height;
    };
    let total = 0;
    for (let i = 0; i < link.matches.length; i += 3) total += byBlocks(link.matches[i] ?? 0);
    const thinning = Math.min(1, MOST_PLACES / total);
    return (element) => Math.max(byArea(element), Math.ceil(byBlocks(element) * thinning));
  }

  private measure(link: Link, pair: MaterialPair, reader: ChannelReader): ShadingMeasure[] {
    const { surfaces } = link;
    const { kind } = reader.channel;
    const quantity = quantityOf(this.context, reader, pair.variant);
    const byCause = new Map<Cause, ShadingMeasure>();
    visitPlaces(link, this.density(link, reader), (spots: Both<Spot>, area, probed) => {
      const error = reader.errorAt(spots, probed);
      if (!(error > quantity.limits.allowed)) return;
      const { cause } = reader;
      const measure = entryOf(byCause, cause, () => new ShadingMeasure(quantity, cause, pair, reader.channel));
      // Only what the triangles carry is bent by other triangles. A material or an image is the same on any.
      if (measure.record(error, area, probed && (cause === 'uvs' || cause === 'vertex colours'))) {
        measure.worst = both((side) => rowOf(surfaces[side].geometry, vertexNear(surfaces[side], spots[side])));
        measure.example = both((side) => reader.outcomes[side].slice());
      }
      if (!this.heat.wanted || pair.variant || kind.form === 'thickness') return;
      for (const side of SIDES) {
        for (let corner = 0; corner < surfaces[side].arity; corner++) {
          const vertex = vertexAt(surfaces[side], spots[side].element, corner);
          this.heat.add(surfaces[side], kind.form === 'normal' ? 'shading' : 'color', vertex, error);
        }
      }
    });
    return [...byCause.values()];
  }
}
