import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { expect, test } from '@playwright/test';
import { CLI } from '../fixtures/cli.js';
import { tempFile } from '../fixtures/gltf.js';
import { triangles } from '../fixtures/triangles.js';
import { seriousViolations } from './axe.js';
import { launch } from './launch.js';
import { workspaceOf } from './workspace.js';

const model = (name, count = 2) => tempFile(`opening/${name}`, triangles(count).glb());

let app;
test.beforeAll(async () => (app = await launch()));
test.afterEach(async () => {
  await app.closeTabs();
  await expect(app.fileTabs).toHaveCount(0);
  expect(app.errors).toEqual([]);
});
test.afterAll(() => app.close());

const expectAccessible = async (selector) => expect(await seriousViolations(app.page, selector)).toEqual([]);

test('the welcome page offers the shortcuts and the sample, which draws and has no problems', async () => {
  const { page } = app;
  await expectAccessible('body');
  await page.getByRole('button', { name: 'Keyboard shortcuts' }).click();
  await expect(page.getByRole('dialog')).toContainText('Compare with previous export');
  await expectAccessible('dialog');
  await page.keyboard.press('Escape');

  await page.getByRole('button', { name: 'Open the sample' }).click();
  await expect(page).toHaveTitle('orrery.glb – GLB Scope');
  await app.mark('preview-shown');
  await app.mark('validation-shown');
  await expect(app.panel.getByRole('img', { name: '0 errors' }).last()).toBeVisible();
  await expect(app.panel.getByRole('img', { name: '0 warnings' }).last()).toBeVisible();
  await expectAccessible('[aria-label="Open files"]');
});

test('a second launch hands its relative paths and URLs to the running window', async () => {
  const paths = [model('a b #1 100%.glb', 2), model('модель 模型 %20#.glb', 3)];
  const again = (...args) =>
    promisify(execFile)(process.execPath, [CLI, `--user-data-dir=${app.userData}`, ...args], {
      cwd: dirname(paths[0]),
    });

  await again('a b #1 100%.glb', pathToFileURL(paths[1]).href);
  await expect(app.fileTabs).toHaveText(['a b #1 100%.glb', 'модель 模型 %20#.glb']);
  await expect(app.panel).toContainText('3 triangles');

  await again(paths[0]);
  await expect(app.panel).toContainText('2 triangles');
  await expect(app.fileTabs).toHaveCount(2);
});

test("files open from the dialog, a drop, the recent lists and macOS's event", async () => {
  const { page } = app;
  await app.stubOpenDialog(model('chosen.glb'));
  await page.getByRole('button', { name: 'Open a file…' }).click();
  await expect(app.fileTabs).toHaveText(['chosen.glb']);

  const devTools = await page.context().newCDPSession(page);
  const data = { items: [], files: [model('dropped.glb')], dragOperationsMask: 1 };
  const drag = (type) => devTools.send('Input.dispatchDragEvent', { type, x: 400, y: 300, data });
  await drag('dragEnter');
  await expect(page.getByText('Drop to open')).toBeVisible();
  await drag('drop');
  await expect(app.fileTabs).toHaveText(['chosen.glb', 'dropped.glb']);
  await expect(page.getByText('Drop to open')).toBeHidden();

  await app.closeTabs();
  await page.getByRole('region', { name: 'Recent' }).getByRole('button', { name: 'chosen.glb' }).click();
  await expect(app.fileTabs).toHaveText(['chosen.glb']);
  await app.menu('recent-1');
  await app.app.evaluate(({ app }, path) => app.emit('open-file', { preventDefault() {} }, path), model('finder.glb'));
  await expect(app.fileTabs).toHaveText(['chosen.glb', 'dropped.glb', 'finder.glb']);
});

test('tabs are told apart, reordered and closed, and closing frees their processes and workers', async () => {
  const { page, fileTabs } = app;
  const [before, after] = [join('old', 'm.glb'), join('new', 'm.glb')];
  await app.stubOpenDialog(model(before), model(after), model('c.glb'));
  await app.clearMarks();
  await app.menu('open');
  await expect(fileTabs).toHaveText([before, after, 'c.glb']);
  await app.mark('preview-shown');
  await expect.poll(app.hosts).toHaveLength(3);

  await app.menu('tab-left');
  await expect(fileTabs).toHaveText([before, 'c.glb', after]);
  await fileTabs.first().dragTo(fileTabs.last());
  await expect(fileTabs).toHaveText(['c.glb', after, before]);

  await fileTabs.first().press('ArrowRight');
  await expect(fileTabs.nth(1)).toBeFocused();
  await page.keyboard.press('Delete');
  await expect(fileTabs).toHaveText(['c.glb', 'm.glb']);
  await fileTabs.first().click({ button: 'middle' });
  await page.getByTitle('Close m.glb').click();
  await expect(page.getByRole('heading', { name: 'GLB Scope' })).toBeVisible();
  await expect.poll(app.hosts).toEqual([]);
  await expect.poll(() => page.workers()).toEqual([]);
});

test('menus reach the workspace, and an open file is never saved over', async () => {
  const path = model('menus.glb');
  const ui = workspaceOf(app);
  await app.open(path);
  await ui.goTo('/nodes/0');
  await ui.goTo('/meshes/0');
  await expect(ui.selected).toContainText('meshes[0]');
  await app.menu('back');
  await expect(ui.selected).toContainText('nodes[0]');
  await app.menu('go-to');
  await app.page.getByRole('combobox', { name: 'Name or pointer' }).press('Escape');
  await app.menu('copy-path');
  expect(await app.clipboard()).toBe(path);

  await app.stubSaveDialog(path);
  expect(await app.page.evaluate(() => window.shell.save('export.csv', 'x'))).toBe(false);
  await expect(app.page.getByRole('alert')).toContainText('not overwritten');
  expect(readFileSync(path)).toEqual(triangles(2).glb());

  await app.stubOpenDialog(model('other.glb'));
  await app.page.getByRole('button', { name: 'Compare…' }).click();
  await expect(app.page).toHaveTitle('menus.glb ↔ other.glb – GLB Scope');
});
