import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from '@playwright/test';
import { brokenStrip, strip, tempFolder } from '../fixtures/delivery.js';
import { tempFile } from '../fixtures/gltf.js';
import { triangle } from '../fixtures/valid-models.js';
import { seriousViolations } from './axe.js';
import { launch } from './launch.js';
import { workspaceOf } from './workspace.js';

/** Wrong normals, a zero scale, and a header whose length is wrong. */
function faulty(name = 'Triangle') {
  const model = triangle({ length: 2, name });
  model.json.nodes[0].scale = [0, 0, 0];
  const bytes = model.glb();
  bytes.writeUInt32LE(bytes.length + 8, 8);
  return bytes;
}

const jsonOf = (bytes) => JSON.parse(bytes.toString('utf8', 20, 20 + bytes.readUInt32LE(12)));

let app, page, ui, problems, details, bar, path;

const button = (name, within = app.panel) => within.getByRole('button', { name, exact: true });
const asked = () => app.app.evaluate(() => (globalThis.asked ?? []).splice(0));

test.describe.configure({ mode: 'serial' });

test.beforeAll(async () => {
  path = tempFile('editing/faulty.glb', faulty());
  app = await launch([path]);
  page = app.page;
  ui = workspaceOf(app);
  problems = ui.view('problems');
  details = ui.view('details');
  bar = app.panel.getByRole('region', { name: 'Pending edits' });
  await app.mark('validation-shown');
  await ui.showTab('Problems');
});

test.afterAll(() => app.close());

test('fixes all that is safe, then one problem, and undoes and redoes', async () => {
  const rows = problems.getByRole('treeitem');
  await button('Fix all that is safe').click();
  await expect(bar).toContainText('2 edits');
  await expect(rows).toHaveText([/scaled to nothing/]);
  await button('Fix').click();
  await expect(problems).toContainText('No problems found');
  await page.keyboard.press('ControlOrMeta+z');
  await expect(rows).toHaveText([/scaled to nothing/]);
  await button('Redo the edit').click();
  await expect(problems).toContainText('No problems found');
  await button('3 edits').click();
  await expect(bar.getByRole('listitem')).toHaveText([/as it was read/, /unit length/, /Scale it by 1/]);
});

test('changes a number, a colour and a choice in Details', async () => {
  await ui.goTo('/materials/0');
  await button('Edit metallicFactor').click();
  await details.getByRole('spinbutton').fill('0.3');
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await expect(bar).toContainText('metallicFactor to 0.25');
  await expect(details).toContainText('0.25');
  await button('Edit alphaMode').click();
  await details.getByRole('combobox').selectOption('MASK');
  await expect(bar).toContainText('alphaMode to "MASK"');
  await expect(details.getByRole('combobox')).toBeFocused();
  await page.keyboard.press('Escape');
  await expect(details).toContainText(/Set in the file.*alphaMode.*Defaults/is);
  await button('Edit baseColorFactor').click();
  await details.getByLabel('Pick baseColorFactor').fill('#ff8000');
  await expect(details).toContainText('sRGB #FF8000');
  expect(await seriousViolations(page, '[data-view=details], [aria-label="Pending edits"]')).toEqual([]);
});

test('edits JSON in Source, with completion, and holds back text that is not JSON', async () => {
  await ui.showTab('Source');
  await ui.goTo('/materials/0/alphaMode');
  await button('Edit').click();
  const source = ui.view('source');
  await expect(source).toContainText('alphaMode');
  // Undo belongs to the text while that has the keyboard.
  await page.keyboard.type('oops');
  await page.keyboard.press('ControlOrMeta+z');
  await expect(source).not.toContainText('oops');
  await page.keyboard.type('"doub');
  await expect(page.locator('.suggest-widget')).toContainText('doubleSided');
  await expect(source).toContainText('Not applied');
  await app.stubMessageBox('Cancel');
  await app.menu('close');
  await expect.poll(asked).toEqual([expect.stringMatching(/text in Source that is not applied/)]);
  await page.keyboard.press('Enter');
  await page.keyboard.type('true');
  await expect(bar).toContainText('doubleSided to true');
  await button('Done').click();
  await expect(source).toContainText('"doubleSided": true');
});

test('keeps the edits through a dead host, and a close or a quit that is cancelled', async () => {
  process.kill((await app.hosts()).at(-1), 'SIGKILL');
  await expect(app.panel).toContainText('has been restarted');
  await expect(ui.view('source')).toContainText('"doubleSided": true');

  await app.stubMessageBox('Cancel');
  await app.menu('close');
  await expect.poll(asked).toEqual([expect.stringMatching(/faulty.glb has \d+ edits/)]);
  await app.app.evaluate(({ app }) => app.quit());
  await expect.poll(asked).toHaveLength(1);
  await expect(bar).toContainText('Not saved');
  await app.stubMessageBox('Discard Edits');
});

test('compares with the original, and saves a copy that holds every edit', async () => {
  await button('Compare with original').click();
  await expect(app.panel).toContainText('material 0');
  await app.menu('close');
  expect(await asked()).toEqual([]);

  const out = join(dirname(path), 'copy.glb');
  await app.stubSaveDialog(out);
  await button('Save a Copy…').click();
  await expect(app.panel).toContainText('Saved copy.glb, with no errors');
  const { nodes, materials } = jsonOf(readFileSync(out));
  expect(nodes[0].scale).toEqual([1, 1, 1]);
  // By IEC 61966-2-1, 128 of 255 in sRGB is 0.2159.
  const pbrMetallicRoughness = { metallicFactor: 0.25, baseColorFactor: [1, 0.2159, 0, 1] };
  expect(materials).toEqual([{ pbrMetallicRoughness, alphaMode: 'MASK', doubleSided: true }]);
  expect(readFileSync(path)).toEqual(faulty());
});

test('asks before a change on disk replaces the edits', async () => {
  writeFileSync(path, faulty('Exported again'));
  await expect(app.panel).toContainText('It was not reloaded, because it has edits');
  await button('Reload, and discard the edits').click();
  await expect(bar).toBeHidden();
  await expect(ui.view('source')).toContainText('Exported again');
});

test('mends a folder into another, and replaces nothing there', async () => {
  const folder = tempFolder('editing/delivery', { 'a.glb': brokenStrip(1), 'b.glb': strip(1), 'c.glb': strip(2) });
  const out = tempFolder('editing/mended', { 'c.glb': 'earlier' });
  await app.open(folder);
  await app.stubOpenDialog(out);
  await button('Mend all…').click();
  await expect(app.panel).toContainText(/Wrote 2 copies into .*1 mended.*Nothing was written for c.glb/);
  expect(jsonOf(readFileSync(join(out, 'a.glb'))).accessors[0].max).toEqual([1, 1, 0]);
  expect([existsSync(join(out, 'b.glb')), readFileSync(join(out, 'c.glb'), 'utf8')]).toEqual([true, 'earlier']);
});
