import { expect, test } from '@playwright/test';
import { GltfBuilder, tempFile } from '../fixtures/gltf.js';
import { pngOf } from '../fixtures/images.js';
import { launch } from './launch.js';
import { countPixels, previewOf } from './preview-page.js';
import { workspaceOf } from './workspace.js';

const RED = [255, 0, 0];
const BLUE = [0, 0, 255];

/** An unlit square metre with a red texture, and a camera that sees 2 m of height. Image 1, in buffer view 1, is blue. */
function square() {
  const builder = new GltfBuilder();
  for (const color of [RED, BLUE]) builder.image(pngOf(4, 4, () => [...color, 255]));
  const baseColorTexture = { index: builder.add('textures', { source: 0 }) };
  const extensions = { KHR_materials_unlit: {} };
  const material = builder.add('materials', { pbrMetallicRoughness: { baseColorTexture }, extensions });
  const attributes = {
    POSITION: builder.positions([0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0]),
    TEXCOORD_0: builder.accessor(Float32Array.of(0, 0, 1, 0, 0, 1, 1, 1), 'VEC2'),
  };
  builder.draw({ attributes, material, mode: 5 });
  const orthographic = { xmag: 1, ymag: 1, znear: 1, zfar: 9 };
  builder.root({
    name: 'Front',
    camera: builder.add('cameras', { type: 'orthographic', orthographic }),
    translation: [0.5, 0.5, 5],
  });
  builder.json.extensionsUsed = Object.keys(extensions);
  return builder.glb();
}

test('the preview follows edits, whether they leave the images as they were or not', async () => {
  const app = await launch([tempFile('editing/square.glb', square())]);
  const preview = previewOf(app);
  /** In square metres. */
  const areaOf = async (color) => {
    const picture = await preview.picture();
    const pixels = countPixels(picture, (...pixel) => pixel.every((value, i) => Math.abs(value - color[i]) < 4));
    return pixels * (2 / picture.height) ** 2;
  };
  const expectArea = (color, area) => expect.poll(() => areaOf(color)).toBeCloseTo(area, 1);
  const edit = async (owner, name) => {
    await preview.goTo(owner);
    // A texture or an image brings Images to the front.
    await workspaceOf(app).showTab('Preview');
    await app.panel.getByRole('button', { name: `Edit ${name}`, exact: true }).click();
    return app.panel.getByRole('group', { name: `Edit ${name}` });
  };
  try {
    await app.mark('preview-shown');
    await preview.choose('Camera', 'Front');
    await expectArea(RED, 1);

    // One after another, with no wait for the picture between them.
    const scale = await edit('/nodes/0', 'scale');
    for (const [step, value] of ['0.9', '0.9', '0.7', '0.7', '0.4', '1.25'].entries()) {
      await scale.getByRole('spinbutton', { name: `scale ${step % 2}` }).fill(value);
      await app.page.keyboard.press('Tab');
    }
    await expect(app.panel.getByRole('article')).toContainText('0.4, 1.25, 1');
    // The scale was a default, and its control has kept the keyboard all the same.
    await expect(scale.getByRole('spinbutton', { name: 'scale 2' })).toBeFocused();
    await app.page.keyboard.press('Escape');
    await expect(app.panel.getByRole('button', { name: 'Edit scale' })).toBeFocused();
    await expectArea(RED, 0.5);

    await (await edit('/textures/0', 'source')).getByRole('combobox').selectOption('1');
    await expectArea(BLUE, 0.5);

    await (await edit('/images/1', 'bufferView')).getByRole('combobox').selectOption('0');
    await expectArea(RED, 0.5);
    await app.panel.getByRole('button', { name: 'Undo the edit' }).click();
    await expectArea(BLUE, 0.5);

    await preview.loaded();
    const isSharp = (canvas) => canvas.width === canvas.clientWidth;
    await expect.poll(() => preview.surface.locator('canvas').evaluate(isSharp)).toBe(true);
  } finally {
    await app.close();
  }
});
