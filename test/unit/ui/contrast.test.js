import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const css = readFileSync(new URL('../../../renderer/ui/tokens.css', import.meta.url), 'utf8');
const [light, dark] = css.split('@media (prefers-color-scheme: dark)');

/** Relative luminance, as WCAG 2 defines it. */
function luminance(hex) {
  const [r, g, b] = [...Buffer.from(hex, 'hex')]
    .map((byte) => byte / 255)
    .map((c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4));
  return 0.2126 * r + 0.7152 * g + 0.0722 * b;
}

function contrast(...colours) {
  const [low, high] = colours.map(luminance).sort((a, b) => a - b);
  return (high + 0.05) / (low + 0.05);
}

test.each(Object.entries({ light, dark }))('every text colour is readable on every %s surface', (_, theme) => {
  const colours = [...theme.matchAll(/--([\w-]+): #(\w{6});/g)].map(([, name, hex]) => ({ name, hex }));
  const surfaces = colours.filter(({ name }) => name.startsWith('bg'));
  const inks = colours.filter(({ name }) => !/^(bg|border|on-)/.test(name));
  const faint = inks.flatMap((ink) =>
    surfaces.filter(({ hex }) => contrast(ink.hex, hex) < 4.5).map(({ name }) => `${ink.name} on ${name}`),
  );
  expect(inks.length * surfaces.length).toBeGreaterThan(100);
  expect(faint).toEqual([]);
});
