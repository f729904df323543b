import type { ImageUse } from '../../main/asset/image';

const COLOR_NAMES = ['red', 'green', 'blue', 'R', 'G', 'B', 'A'];

/** Each channel's letter, with what the image's uses make of it: `G roughness`. */
export function channelLabels(uses: readonly ImageUse[]): string[] {
  return [...'RGBA'].map((letter, channel) => {
    const meanings = new Set(uses.map(({ channels }) => channels[channel] ?? ''));
    const telling = [...meanings].filter((meaning) => meaning && !COLOR_NAMES.includes(meaning));
    return telling.length > 0 ? `${letter} ${telling.join(', ')}` : letter;
  });
}
