import { both, other, SIDES, type Both, type SideIndex } from '../../common/both';
import { messageOf } from '../../common/text';
import { textureImages, textureSlots } from '../../gltf/texture-slots';
import type { Context } from '../context';
import { UNSEEN } from '../drawn/measure';
import { matchObjects, MERGED, renaming, reportAlone, reportPair } from '../match/objects';
import type { Difference } from '../report';
import type { ImageStore } from '../shading/image-store';
import { diffValues, without } from '../values';
import { imageUses, type MaterialUses } from './materials';
import { comparePictures, type PictureOutcome } from './pictures';

/** How an image is read, such as its transfer function, shows wherever it is drawn. How much is not measured. */
const READING_EFFECT = { visibility: 0.05 };

/** How a drawn material reads an image. */
interface Use {
  colorSpace: string;
  isFallback: boolean;
}

export class ImageComparer {
  private readonly outcomes = new Map<string, PictureOutcome | undefined>();
  private readonly drawn: Both<Map<number, Use>>;
  /** The pairs that stand for each other in some slot, whether they are partners or not. */
  private standIns: Both<number>[] = [];

  constructor(
    private readonly context: Context,
    private readonly store: ImageStore,
    private readonly materials: MaterialUses,
  ) {
    this.drawn = both((side) => {
      const { gltf } = context.sides[side];
      const slots = [...materials.keys()].flatMap((pair) => textureSlots(pair.materials[side]));
      const uses = slots.flatMap(({ info, colorSpace }) =>
        textureImages(gltf.textures?.[info.index]).map((image, rank): [number, Use] => [
          image,
          { colorSpace, isFallback: rank > 0 },
        ]),
      );
      // An image with a colour in it is sRGB, even if its alpha is read as a number too. The last entry stays.
      const isColor = ([, { colorSpace }]: [number, Use]): number => Number(colorSpace === 'srgb');
      return new Map(uses.sort((p, q) => isColor(p) - isColor(q)));
    });
  }

  private async compare(pairs: Both<number>[]): Promise<void> {
    const { context, store } = this;
    for (const [done, pair] of pairs.entries()) {
      if (store.sameBytes(pair) || this.outcomes.has(pair.join())) continue;
      context.onProgress({
        fraction: done / pairs.length,
        stage: `Comparing ${context.sides[0].label('image', pair[0])}`,
      });
      const outcome = await comparePictures(context, store, pair, this.drawn[0].get(pair[0])?.colorSpace).catch(
        (error: unknown) => {
          store.failures[1].set(pair[1], messageOf(error));
          return undefined;
        },
      );
      this.outcomes.set(pair.join(), outcome);
    }
  }

  private properties(pair: Both<number>): Difference[] {
    const { sides } = this.context;
    const rest = both((side) =>
      without(sides[side].objects.image[pair[side]], ['name', 'uri', 'mimeType', 'bufferView']),
    );
    return diffValues(this.context, '/images/0', rest);
  }

  async match(): Promise<void> {
    const { context, store } = this;
    const inContact = [...this.materials.keys()].map(({ indices }) => indices);
    const { primary, fallback } = imageUses(context, [...context.pairings.material.pairs, ...inContact]);
    this.standIns = [...primary, ...fallback];
    await this.compare(this.standIns);
    context.equal.image = (a, b) => {
      const outcome = this.outcomes.get(`${a},${b}`);
      const samePicture = outcome !== undefined && !outcome.pixels && outcome.differences.every(({ aspect }) => aspect);
      return (store.sameBytes([a, b]) || samePicture) && !this.properties([a, b]).length;
    };
    matchObjects(context, 'image', { uses: this.standIns, key: (side, index) => store.digest(side, index) ?? '' });
    await this.compare(context.pairings.image.pairs);
  }

  private reportPixels(pair: Both<number>, pixels: Difference): void {
    const { report, tolerance, sides } = this.context;
    const use = this.drawn[0].get(pair[0]);
    if (!use) report.object('changed', 'image', pair, [pixels], 'data');
    else if (use.isFallback) report.object('changed', 'image', pair, [pixels], 'look', READING_EFFECT);
    else if (report.has('image', pair) || !tolerance.lossy)
      report.object('changed', 'image', pair, [pixels], 'look', { visibility: UNSEEN * UNSEEN });
    else
      report.findings.noteOf('image', 'Pixels differ only where nothing shows them', sides[0].label('image', pair[0]));
  }

  private reportPartners(pair: Both<number>): void {
    const { context } = this;
    const { report, sides } = context;
    const { pixels, differences = [], note } = this.outcomes.get(pair.join()) ?? {};
    const label = sides[0].label('image', pair[0]);
    if (pixels) this.reportPixels(pair, pixels);
    if (note) report.findings.noteOf('image', 'Encoded anew', `${label} (${note})`);
    const isDrawn = this.drawn[0].has(pair[0]);
    if (differences.length)
      report.object('changed', 'image', pair, differences, isDrawn ? 'look' : 'data', isDrawn ? READING_EFFECT : {});
    const properties = this.properties(pair);
    // Packing a .gltf into a GLB makes names from file names, or drops them.
    if (properties.length || SIDES.every((side) => sides[side].name('image', pair[side])))
      reportPair(context, 'image', pair, properties, 'data');
    else if (renaming(context, 'image', pair).length) report.findings.noteOf('image', 'Named on one side only', label);
  }

  /** Says what differs in the images besides what shows, which has been laid on them already where they are at fault. */
  report(): void {
    const { context, store } = this;
    const { sides, report, pairings } = context;
    for (const pair of pairings.image.pairs) this.reportPartners(pair);
    for (const side of SIDES) {
      for (const [image, why] of store.failures[side]) {
        const aspects = this.drawn[side].has(image) ? (['look'] as const) : (['data'] as const);
        report.findings.omit(
          side,
          sides[side].label('image', image),
          why,
          sides[side].address('image', image),
          aspects,
        );
      }
    }
    const digests = both((side) => new Set(sides[side].objects.image.map((_, index) => store.digest(side, index))));
    const isCopy = (side: SideIndex, index: number): boolean =>
      this.standIns.some((pair) => pair[side] === index && context.equal.image?.(...pair)) ||
      (store.digest(side, index) !== undefined &&
        digests[other(side)].has(store.digest(side, index)) &&
        !sides[side].objects.image[index]?.extras);
    reportAlone(context, 'image', (side, index) => {
      if (isCopy(side, index)) return { packaging: MERGED[side] };
      const use = this.drawn[side].get(index);
      if (!use || use.isFallback) return { aspect: 'structure', why: use && 'a fallback' };
      return { packaging: `An image in ${side ? 'B' : 'A'} stands for what the other gives in another way` };
    });
  }
}
