import type { Rule } from '../../asset/finding';
import { LimitError } from '../../bytes/limits';
import { probeImage } from '../../codecs/image';
import { imageDamage } from '../../codecs/image/damage';
import { formatBytes } from '../../common/text';
import { sniffFormat } from '../../formats/sniff';
import { RUN_RULES } from '../run-rules';
import { byContent } from './by-content';
import { lookCheck, type ExaminedModel, type ReportAt } from './examined-model';

const IMAGE_UNREADABLE: Rule = {
  code: 'IMAGE_UNREADABLE',
  severity: 0,
  title: 'An image is cut short or corrupt, or in a format that glTF viewers do not read',
  effect: 'The texture is missing or garbled, and some viewers refuse the whole model.',
  remedy: 'Copy the image again from its source, or save it again as PNG or JPEG.',
};

const damageOf = byContent(imageDamage);

const OUR_FORMATS = /png|jpe?g|webp|avif|ktx ?2|dds/i;

/** An image in another format may be whole, and an extension may allow it, so that is only a warning. */
function reportForeign(model: ExaminedModel, index: number, bytes: Uint8Array, report: ReportAt): boolean {
  const what = sniffFormat(bytes, bytes.length)?.what;
  const declared = model.scene.image(index).info.mimeType;
  const isOtherImage = what !== undefined && /image/i.test(what) && !OUR_FORMATS.test(what);
  if (!isOtherImage && (!declared?.startsWith('image/') || OUR_FORMATS.test(declared))) return false;
  const found = isOtherImage ? `starts like ${what}, which glTF does not allow` : 'is in no known image format';
  const message = `${model.images.label(index)} (${formatBytes(bytes.length)}) ${found}.`;
  report(IMAGE_UNREADABLE, `/images/${index}`, message, { severity: 1 });
  return true;
}

/** Every image is checked, whatever its size, and whether or not anything uses it. */
export const damagedImages = lookCheck(
  'that images are whole',
  [IMAGE_UNREADABLE],
  async (model, report, { progress }) => {
    const count = model.gltf.images?.length ?? 0;
    for (let index = 0; index < count; progress(++index / count)) {
      const bytes = await model.images.bytes(index);
      if (!bytes) continue;
      const header = probeImage(bytes);
      if (!header && reportForeign(model, index, bytes, report)) continue;
      const label = model.images.label(index);
      try {
        const damage = await damageOf(bytes, header);
        if (damage) report(IMAGE_UNREADABLE, `/images/${index}`, `${label} ${damage}`);
      } catch (error) {
        if (!(error instanceof LimitError)) throw error;
        report(RUN_RULES.skipped, `/images/${index}`, `${label} was not checked for corruption. ${error.message}`);
      }
    }
  },
);
