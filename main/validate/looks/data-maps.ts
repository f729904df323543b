import type { Rule } from '../../asset/finding';
import { memoize } from '../../common/lazy';
import { formatVector } from '../../common/text';
import { textureSlots } from '../../gltf/texture-slots';
import { isGrey, type Texel, type Texels } from './image-survey';
import { lookCheck, percent, type ReportAt, type ExaminedModel, type UsedMaterial } from './examined-model';

const NORMAL_MAP: Rule = {
  code: 'LOOK_NORMAL_MAP_IMPLAUSIBLE',
  severity: 1,
  title: 'A normal texture does not look like a tangent-space normal map',
  effect: 'The lighting is blotchy, too dark, or comes from the wrong side.',
  remedy:
    'Bake or convert it to a tangent-space normal map, which is mostly (128, 128, 255), and save it as linear data.',
  fix: 'Remove the normal map',
};

const CHANNELS: Rule = {
  code: 'LOOK_METAL_ROUGH_CHANNELS',
  severity: 1,
  title: 'A metallic-roughness texture seems to have its data in the wrong channels',
  effect: 'The surface is evenly glossy or evenly dull, or is metal in the wrong places.',
  remedy: 'Pack roughness into green and metalness into blue. Smoothness or glossiness must be inverted first.',
  fix: 'Use the factors without the texture',
};

/** Lossy compression leaves about this much noise in a channel that was flat. */
const NOISE = 24;

function isUnitOutwards(texel: Texel): boolean {
  const [x = 0, y = 0, z = 0] = texel.map((value) => value / 127.5 - 1);
  const length = Math.hypot(x, y, z);
  // Many maps leave blue at 255, which viewers normalise away.
  return z > -0.1 && length > 0.7 && (length < 1.3 || z > 0.95);
}

/** Why these texels are no normal map, if they seem not to be. */
function implausibility(texels: Texels): string | undefined {
  const { all, noun } = texels;
  const grey = texels.share(isGrey);
  // Bakers leave black, white or nothing between UV islands.
  const baked = all.filter((texel) => texel[3] > 0 && !(isGrey(texel) && (texel[0] < 8 || texel[0] > 247)));
  if (grey >= 0.9 && baked.filter((texel) => !isGrey(texel)).length <= baked.length / 2) {
    return `is grey in ${percent(grey)} of ${noun}, so it is probably a bump or height map`;
  }
  const mean = [0, 1, 2].map((c) => Math.round(baked.reduce((sum, texel) => sum + (texel[c] ?? 0), 0) / baked.length));
  const [r = 0, g = 0] = mean;
  const average = `averages ${formatVector(mean)} where a normal map is near (128, 128, 255)`;
  if (baked.every((texel) => texel[2] <= NOISE))
    return `${average}, so it may hold only X and Y, which glTF does not allow`;
  if (Math.abs(r - 188) < 14 && Math.abs(g - 188) < 14) return `${average}, so it was probably converted to sRGB`;
  const wrong = baked.filter((texel) => !isUnitOutwards(texel)).length / baked.length;
  if (wrong > 0.3) {
    const evidence = `${percent(wrong)} of ${noun} are not unit vectors that point out of the surface`;
    return `${average}, and ${evidence}, so it may be an object-space map or a colour texture`;
  }
  return Math.hypot(r - 128, g - 128) > 64 ? `${average}, so it may be a colour texture` : undefined;
}

/** The range that holds all but the rarest values of a channel. */
function spread(all: Texel[], channel: number): [number, number] {
  const values = new Uint8Array(all.map((texel) => texel[channel] ?? 0)).sort();
  const cut = Math.floor(values.length / 200);
  return [values[cut] ?? 0, values.at(-1 - cut) ?? 0];
}

interface Packing {
  /** Of red, green, blue and alpha. */
  ranges: [number, number][];
  grey: boolean;
}

function packingOf(texels: Texels): Packing {
  const { all } = texels;
  return { ranges: [0, 1, 2, 3].map((channel) => spread(all, channel)), grey: texels.share(isGrey) >= 0.99 };
}

function metalRough(
  used: UsedMaterial,
  name: string,
  { ranges, grey }: Packing,
  occludes: boolean,
  report: ReportAt,
): void {
  const [red, green, blue, alpha] = ranges.map(([low, high]) => ({
    varies: high - low > NOISE,
    lit: high > NOISE,
    isFull: low === 255,
    text: low === high ? `is ${low}` : `is ${low} to ${high}`,
  }));
  if (!red || !green || !blue || !alpha) return;
  const pointer = `${used.pointer}/pbrMetallicRoughness/metallicRoughnessTexture`;
  const subject = `In the metallicRoughnessTexture of ${used.label}, ${name},`;
  const cure = { label: 'Use the factors alone', changes: [{ pointer }] };
  const read = `green (roughness) ${green.text} and blue (metalness) ${blue.text}`;
  const onlyRed = red.varies ? !green.varies && !blue.varies : red.lit && !red.isFull && !green.lit && !blue.lit;
  if (onlyRed && !occludes) {
    report(
      CHANNELS,
      pointer,
      `${subject} red ${red.text} and is never read, while ${read}. The data is probably in red by mistake.`,
      { cure },
    );
  } else if (alpha.varies && (grey || !green.varies) && !alphaIsRead(used)) {
    report(
      CHANNELS,
      pointer,
      `${subject} alpha ${alpha.text} and is never read, while ${read}. It may be packed for Unity, with smoothness in alpha.`,
      { cure },
    );
  } else if (grey && blue.varies && used.material.pbrMetallicRoughness?.metallicFactor !== 0) {
    report(
      CHANNELS,
      pointer,
      `${subject} all channels are the same grey, so ${read} together. It may be a map of only one of them.`,
      { severity: 2, cure },
    );
  }
}

/** Whether the material reads the alpha of its metallic-roughness texture through another slot. */
function alphaIsRead({ material }: UsedMaterial): boolean {
  const packed = material.pbrMetallicRoughness?.metallicRoughnessTexture?.index;
  return textureSlots(material).some(({ info, channels }) => info.index === packed && channels[3]);
}

/** Images whose red channel some material reads. */
function redIsRead({ images, materials }: ExaminedModel): Set<number | undefined> {
  const slots = materials().flatMap(({ material }) => textureSlots(material));
  return new Set(slots.filter(({ channels }) => channels[0]).map(({ info }) => images.of(info)));
}

export const dataMaps = lookCheck(
  'normal and roughness maps',
  [NORMAL_MAP, CHANNELS],
  async (model, report, { progress }) => {
    const { images } = model;
    const red = redIsRead(model);
    const doubtOf = memoize(implausibility);
    const packing = memoize(packingOf);
    for (const [i, used] of model.materials().entries()) {
      progress(i / model.materials().length);
      for (const slot of textureSlots(used.material)) {
        const image = images.of(slot.info);
        const isNormal = slot.channels[0] === 'normal X' && slot.info.scale !== 0;
        if (image === undefined || !(isNormal || slot.name === 'metallicRoughnessTexture')) continue;
        const texels = await images.texels(image);
        if (texels && !isNormal) metalRough(used, images.label(image), packing(texels), red.has(image), report);
        const doubt = texels && isNormal && doubtOf(texels);
        if (!doubt) continue;
        const pointer = used.pointer + slot.pointer;
        report(NORMAL_MAP, pointer, `The ${slot.name} of ${used.label}, ${images.label(image)}, ${doubt}.`, {
          cure: { label: 'Remove the normal map', changes: [{ pointer }] },
        });
      }
    }
  },
);
