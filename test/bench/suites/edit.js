/** How soon the views follow a value that is changed in Details. */
import { setTimeout as sleep } from 'node:timers/promises';
import { launch } from '../../app/launch.js';
import { workspaceOf } from '../../app/workspace.js';
import { GltfBuilder, tempFile } from '../../fixtures/gltf.js';
import { pngOf } from '../../fixtures/images.js';
import { chance } from '../../fixtures/random-scene.js';
import { hasShared, shared } from '../../fixtures/shared.js';
import { heading, row, short } from '../table.js';
import { median } from '../turns.js';

const MARKS = ['structure-shown', 'preview-shown', 'validation-shown'];
const MOVE = ['/nodes/0', 'translation', 'translation 1'];
const ROUGHEN = ['/materials/0', 'roughnessFactor', 'roughnessFactor'];
/** Of 3 to 4 MB. */
const REAL_MODELS = ['cat/cat.glb', 'lumberjack/lumberjack.glb'];

/** A rippled, textured sheet. */
function model(side = 201) {
  const builder = new GltfBuilder();
  const random = chance(1);
  const cells = Array.from({ length: side * side }, (_, i) => [i % side, Math.floor(i / side)]);
  const attribute = (type, of) => builder.accessor(Float32Array.from(cells.flatMap(of)), type, {}, { target: 34962 });
  const attributes = {
    POSITION: builder.positions(cells.flatMap(([x, z]) => [x / side, Math.sin(x / 9) / 50, z / side])),
    NORMAL: attribute('VEC3', () => [0, 1, 0]),
    TEXCOORD_0: attribute('VEC2', ([x, z]) => [x / side, z / side]),
  };
  const corners = cells.flatMap(([x, z], i) =>
    Math.max(x, z) < side - 1 ? [i, i + side, i + 1, i + 1, i + side, i + side + 1] : [],
  );
  const indices = builder.accessor(Uint32Array.from(corners), 'SCALAR', {}, { target: 34963 });
  const source = builder.image(pngOf(512, 512, () => [random.below(256), random.below(256), random.below(256), 255]));
  const pbrMetallicRoughness = { baseColorTexture: { index: builder.add('textures', { source }) }, metallicFactor: 0 };
  builder.draw({ attributes, indices, material: builder.add('materials', { pbrMetallicRoughness }) });
  return builder.glb();
}

/** Runs in the page. Polling for the marks would take time from the work that is measured. */
function watchFor(names) {
  const done = new Promise((resolve) => {
    const observer = new PerformanceObserver(() => {
      if (!names.every((name) => performance.getEntriesByName(name).length)) return;
      observer.disconnect();
      resolve();
    });
    observer.observe({ type: 'mark' });
  });
  return { done };
}

/** Changes a number of the object at `pointer` again and again: the one named `control`, of its `property`. */
async function timeEdits(file, [pointer, property, control], count) {
  const app = await launch([file]);
  const { page, panel, mark, clearMarks } = app;
  try {
    for (const name of MARKS) await mark(name);
    await workspaceOf(app).goTo(pointer);
    await panel.getByRole('button', { name: `Edit ${property}` }).click();
    const field = panel.getByRole('spinbutton', { name: control });
    const times = [];
    for (let step = 1; step <= count; step++) {
      // The steps are small, since a model that has left the view costs nothing to draw.
      await field.fill(String(step / 100));
      await sleep(700);
      await clearMarks();
      const shown = await page.evaluateHandle(watchFor, MARKS);
      await field.press('Tab');
      await shown.evaluate(({ done }) => done);
      const timesOf = (names) => names.map((name) => performance.getEntriesByName(name)[0]?.startTime);
      const [start, draft, tree, sharp, problems] = await page.evaluate(timesOf, [
        'edit-started',
        'preview-drafted',
        ...MARKS,
      ]);
      times.push([tree, problems, draft ?? sharp, sharp].map((end) => end - start));
    }
    return times[0].map((_, i) => median(times.map((each) => each[i])));
  } finally {
    await app.close();
  }
}

export default async function (runs) {
  heading('After an edit in Details', 'Tree', 'Problems', 'Preview, first frame', 'Preview, sharp');
  const bytes = model();
  const measure = async (label, file, edit) =>
    row(label, ...(await timeEdits(file, edit, 4 + runs)).map((time) => `${Math.round(time)} ms`));
  const label = `${short(bytes.length / 1e6)} MB, 80,000 triangles, one 512² texture`;
  await measure(label, tempFile('edited.glb', bytes), MOVE);
  for (const name of hasShared ? REAL_MODELS : []) await measure(name, shared('corpus/models', name), ROUGHEN);
}
