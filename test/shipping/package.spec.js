/** The unpacked Linux app, copied outside the checkout and run under a home of its own. Needs `npm run package`. */
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { PNG } from 'pngjs';
import { installSystemPackages, isOnPath } from '../../build/system.js';
import { ROOT, temporaryFolder } from '../app/launch.js';
import { workspaceOf } from '../app/workspace.js';
import { triangles } from '../fixtures/triangles.js';
import { attach } from './attach.js';
import { compressedModel } from './compressed-model.js';

test.skip(process.platform !== 'linux', 'This is the Linux package');
test.describe.configure({ mode: 'serial' });

let home;
let env;
const at = (path) => join(home, path);
const run = (program, args, more) => spawnSync(program, args, { cwd: home, env, encoding: 'utf8', ...more });
const glbscope = (...args) => run(at('bin/glbscope'), args);

test.beforeAll(async () => {
  if (!isOnPath('gio') || !isOnPath('update-mime-database')) {
    installSystemPackages(['libglib2.0-bin', 'shared-mime-info'], 'Opening a file as a desktop does needs gio.');
  }
  home = temporaryFolder();
  cpSync(join(ROOT, 'dist/linux-unpacked'), at('my apps/scope'), { recursive: true });
  // A PATH with no Node on it, and an environment with no display.
  mkdirSync(at('bin'));
  symlinkSync(at('my apps/scope/glbscope'), at('bin/glbscope'));
  for (const tool of ['dirname', 'readlink', 'id', 'update-mime-database', 'gio']) {
    symlinkSync(spawnSync('sh', ['-c', `command -v ${tool}`], { encoding: 'utf8' }).stdout.trim(), at(`bin/${tool}`));
  }
  env = { HOME: home, PATH: at('bin'), LANG: 'C.UTF-8' };
  writeFileSync(at('two.glb'), triangles(2).glb());
  writeFileSync(at('три #3.glb'), triangles(3).glb());
  writeFileSync(at('cut.glb'), triangles(2).glb().subarray(0, 200));
  writeFileSync(at('compressed.glb'), await compressedModel());
});
test.afterAll(() => rmSync(home, { recursive: true, force: true, maxRetries: 10 }));

/** The share of a picture that has the pure green of the compressed model's texture. */
function greenShare(bytes) {
  const { data } = PNG.sync.read(bytes);
  let green = 0;
  for (let i = 0; i < data.length; i += 4) if (data[i + 1] > 180 && data[i] < 100 && data[i + 2] < 100) green++;
  return green / (data.length / 4);
}

test('it holds its notices, and no node_modules', () => {
  const resources = at('my apps/scope/resources');
  expect(readdirSync(resources).sort()).toEqual(['LICENSE', 'THIRD-PARTY-NOTICES.txt', 'app.asar', 'assets']);
  const archive = readFileSync(join(resources, 'app.asar'));
  const listing = JSON.parse(archive.toString('utf8', 16, 16 + archive.readUInt32LE(12)));
  expect(Object.keys(listing.files).sort()).toEqual(['out', 'package.json']);
  const notices = readFileSync(join(resources, 'THIRD-PARTY-NOTICES.txt'), 'utf8');
  for (const name of ['three', 'monaco-editor', 'gltf-validator', 'draco3d']) expect(notices).toContain(`\n${name} `);
  expect(existsSync(at('my apps/scope/LICENSES.chromium.html'))).toBe(true);
});

test('every command runs with no Node and no display', () => {
  expect(JSON.parse(glbscope('inspect', 'compressed.glb', '--json').stdout).totals.triangles).toBe(2);
  expect(JSON.parse(glbscope('dump', 'two.glb', '/accessors/0', '--json').stdout).rows[1]).toEqual([1, 0, 0]);
  for (const [status, ...args] of [
    [0, '--help'],
    [0, 'validate', 'two.glb', 'compressed.glb'],
    [1, 'validate', 'cut.glb'],
    [2, 'validate', 'absent.glb'],
    [0, 'diff', 'two.glb', 'two.glb'],
    [1, 'diff', 'two.glb', 'три #3.glb'],
    [0, 'render', 'compressed.glb', '-o', 'out.png', '--size', '200x200'],
    [2, 'two.glb'],
  ]) {
    const result = glbscope(...args);
    expect(result.status, `${args.join(' ')}: ${result.stderr}`).toBe(status);
  }
  expect(greenShare(readFileSync(at('out.png')))).toBeGreaterThan(0.05);
});

test('once registered, opening a file shows it, and a second arrives as a tab', async () => {
  expect(glbscope('associate').status).toBe(0);
  // The one change to what was registered, so that the test can see into the window.
  const entry = at('.local/share/applications/glbscope.desktop');
  writeFileSync(entry, readFileSync(entry, 'utf8').replace(' %U', ' --remote-debugging-port=0 %U'));
  const { DISPLAY, XAUTHORITY, WAYLAND_DISPLAY, XDG_RUNTIME_DIR } = process.env;
  const desktop = { env: { ...env, DISPLAY, XAUTHORITY, WAYLAND_DISPLAY, XDG_RUNTIME_DIR }, stdio: 'ignore' };

  expect(run('gio', ['open', 'compressed.glb'], desktop).status).toBe(0);
  const { browser, page } = await attach(at('.config/GLB Scope'));
  const { processInfo } = await (await browser.newBrowserCDPSession()).send('SystemInfo.getProcessInfo');
  try {
    const panel = page.locator('main > [role=tabpanel]:not([inert])');
    const ui = workspaceOf({ page, panel });
    await expect(page).toHaveTitle('compressed.glb – GLB Scope');
    await expect.poll(async () => greenShare(await ui.view('preview').screenshot())).toBeGreaterThan(0.02);
    await expect.poll(() => page.evaluate(() => performance.getEntriesByName('validation-shown').length)).toBe(1);
    await expect(panel.getByRole('img', { name: '0 errors' }).last()).toBeVisible();
    await ui.showTab('Source');
    await expect(ui.view('source').locator('.view-lines')).toContainText('"asset"');

    expect(run('gio', ['open', 'три #3.glb'], desktop).status).toBe(0);
    await expect(page.getByRole('tablist', { name: 'Open files' }).getByRole('tab')).toHaveText([
      'compressed.glb',
      'три #3.glb',
    ]);
    await expect(panel).toContainText('3 triangles');

    await page.evaluate(() => window.shell.openSample());
    await expect(ui.tree).toContainText('Orrery');
  } finally {
    process.kill(processInfo.find(({ type }) => type === 'browser').id);
    await expect.poll(() => browser.isConnected()).toBe(false);
  }

  expect(glbscope('associate', '--remove').status).toBe(0);
  expect(run('gio', ['mime', 'model/gltf-binary']).stdout).not.toContain('glbscope');
});
