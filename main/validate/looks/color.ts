import type { Rule } from '../../asset/finding';
import { formatNumber } from '../../common/text';
import { baseColor } from './base-color';
import { outOf, SamplingPlan } from './sample';
import {
  lookCheck,
  percent,
  type ReportAt,
  type MeshPrimitive,
  type ExaminedModel,
  type UsedMaterial,
} from './examined-model';

const BLACK: Rule = {
  code: 'LOOK_VERTEX_COLORS_BLACK',
  severity: 1,
  title: 'The vertex colours of a mesh are black',
  effect: 'COLOR_0 multiplies the base colour, so the mesh is black whatever its material and texture.',
  remedy: 'Delete the colour attribute, paint it white, or turn off the export of vertex colours.',
  fix: 'Drop the vertex colours',
};

const TRANSPARENT: Rule = {
  code: 'LOOK_FULLY_TRANSPARENT',
  severity: 1,
  title: 'A material is transparent everywhere',
  effect: 'What is drawn with it is invisible.',
  remedy: 'Raise the alpha, or set alphaMode to OPAQUE. Some converters write transparency where opacity is meant.',
  fix: 'Set alphaMode to OPAQUE',
};

const NEEDLESS_BLEND: Rule = {
  code: 'LOOK_BLEND_BUT_OPAQUE',
  severity: 1,
  title: 'A material is blended, but nothing in it is transparent',
  effect: 'Blended surfaces write no depth, so far faces show through near ones and parts pop as the camera moves.',
  remedy: 'Set alphaMode to OPAQUE. In Blender, disconnect the Alpha input.',
  fix: 'Set alphaMode to OPAQUE',
};

const ALPHA_IGNORED: Rule = {
  code: 'LOOK_ALPHA_IGNORED',
  severity: 2,
  title: 'An OPAQUE material has alpha that viewers ignore',
  effect: 'What may be meant as a cut-out or as glass is drawn solid, often with black or white around it.',
  remedy: 'Set alphaMode to MASK or BLEND. If it is meant to be solid, drop the alpha channel.',
  fix: 'Set alphaMode to BLEND',
};

type Range = [min: number, max: number];

/** The range of each sampled primitive's vertex alpha. */
type VertexAlpha = Map<MeshPrimitive, Range>;

async function vertexColors(model: ExaminedModel, report: ReportAt): Promise<VertexAlpha> {
  const colors = (primitive: MeshPrimitive): number => primitive.attribute('COLOR_0', 3)?.info.rows ?? 0;
  const colored = model.primitives().filter(({ json }) => json.attributes.COLOR_0 !== undefined);
  const plan = new SamplingPlan(colored, colors);
  const alpha: VertexAlpha = new Map();
  for (const primitive of plan.primitives) {
    const table = primitive.attribute('COLOR_0', 3);
    const values = table && (await plan.rows(table));
    if (!table || !values?.length) continue;
    const width = table.info.columns.length;
    const base = primitive.material && baseColor(primitive.material);
    // Without a texture to hide, a very dark colour may well be meant.
    const darkest = base?.texture ? 0.02 : 0.005;
    const range: Range = [Infinity, -Infinity];
    let black = 0;
    for (let at = 0; at < values.length; at += width) {
      const [r = 0, g = 0, b = 0, a = 1] = values.slice(at, at + width);
      if (Math.max(r, g, b) <= darkest) black++;
      range[0] = Math.min(range[0], a);
      range[1] = Math.max(range[1], a);
    }
    alpha.set(primitive, range);
    const sampled = values.length / width;
    if (black < sampled * 0.95 || base?.factor.slice(0, 3).every((value) => value <= darkest)) continue;
    const pointer = `${primitive.pointer}/attributes/COLOR_0`;
    const count = outOf(black, sampled, table.info.rows, 'vertex', 'vertices');
    report(BLACK, pointer, `In ${primitive.label}, ${count} are black: no channel of COLOR_0 is above ${darkest}.`, {
      cure: { label: 'Drop the vertex colours', changes: [{ pointer }] },
    });
  }
  return alpha;
}

/** What is not known might be anything from 0 to 1. */
async function textureAlpha({ images }: ExaminedModel, { material }: UsedMaterial): Promise<Range> {
  const image = images.of(baseColor(material).texture);
  if (image === undefined || (await images.header(image))?.hasAlpha === false) return [1, 1];
  const texels = await images.texels(image);
  return texels?.alpha ?? [0, 1];
}

async function transparency(
  model: ExaminedModel,
  used: UsedMaterial,
  vertexAlpha: VertexAlpha,
  report: ReportAt,
): Promise<void> {
  const { material, pointer, label, primitives } = used;
  const { alphaMode, alphaCutoff = 0.5 } = material;
  const base = baseColor(material);
  const factor = base.factor[3] ?? 1;
  const texture = await textureAlpha(model, used);
  const ofVertices = (primitive: MeshPrimitive): Range =>
    vertexAlpha.get(primitive) ?? (primitive.attribute('COLOR_0', 4) ? [0, 1] : [1, 1]);
  const isHidden = (alpha: number): boolean => (alphaMode === 'MASK' ? alpha < alphaCutoff : alpha < 0.01);
  const cure = { label: 'Make it opaque', changes: [{ pointer: `${pointer}/alphaMode`, value: 'OPAQUE' }] };

  const hidden = primitives.find((primitive) => isHidden(factor * texture[1] * ofVertices(primitive)[1]));
  if (hidden) {
    const vertices = ofVertices(hidden)[1];
    const causes = [
      `its factor's alpha is ${formatNumber(factor, 3)}`,
      texture[1] < 1 && `its texture's is at most ${formatNumber(texture[1], 3)}`,
      vertices < 1 && `that of the vertex colours of ${hidden.label} is at most ${formatNumber(vertices, 3)}`,
    ];
    const mode = alphaMode === 'MASK' ? `MASK with a cutoff of ${formatNumber(alphaCutoff, 3)}` : 'BLEND';
    report(TRANSPARENT, pointer, `${label} has alphaMode ${mode}, and ${causes.filter(Boolean).join(', and ')}.`, {
      cure,
    });
  } else if (
    alphaMode === 'BLEND' &&
    primitives.every((primitive) => factor * texture[0] * ofVertices(primitive)[0] >= 0.99)
  ) {
    const rest = base.texture ? 'its texture is opaque in every texel' : 'it has no texture';
    const message = `${label} has alphaMode BLEND, but its alpha factor is ${formatNumber(factor, 3)} and ${rest}.`;
    report(NEEDLESS_BLEND, `${pointer}/alphaMode`, message, { cure });
  }
}

async function ignoredAlpha(
  { images }: ExaminedModel,
  { material, pointer, label }: UsedMaterial,
  report: ReportAt,
): Promise<void> {
  const { texture } = baseColor(material);
  const image = images.of(texture);
  if (image === undefined || !(await images.header(image))?.hasAlpha) return;
  const texels = await images.texels(image);
  const share = texels?.share(([, , , alpha]) => alpha < 230) ?? 0;
  if (!texels || share < 0.01) return;
  report(
    ALPHA_IGNORED,
    pointer,
    `${label} is OPAQUE, but its base colour, ${images.label(image)}, is partly or wholly transparent in ` +
      `${percent(share)} of ${texels.noun}. That may be meant to show, or may be only the space between UV islands.`,
    { cure: { label: 'Blend it', changes: [{ pointer: `${pointer}/alphaMode`, value: 'BLEND' }] } },
  );
}

export const color = lookCheck(
  'colour and transparency',
  [BLACK, TRANSPARENT, NEEDLESS_BLEND, ALPHA_IGNORED],
  async (model, report, { progress }) => {
    const vertexAlpha = await vertexColors(model, report);
    for (const [i, used] of model.materials().entries()) {
      progress(i / model.materials().length);
      const { material, pointer } = used;
      const moving = [baseColor(material).factorPointer, '/alphaCutoff'];
      if ((material.alphaMode ?? 'OPAQUE') === 'OPAQUE') await ignoredAlpha(model, used, report);
      else if (!moving.some((path) => model.animatedPointers().has(pointer + path)))
        await transparency(model, used, vertexAlpha, report);
    }
  },
);
