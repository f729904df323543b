/** Installs with npm outside the checkout. Needs the registry, and takes the last commit for the git URL. */
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from '@playwright/test';
import { ROOT, temporaryFolder } from '../app/launch.js';
import { triangles } from '../fixtures/triangles.js';
import { attach } from './attach.js';

test.skip(process.platform === 'win32', 'npm makes batch files there');

const npm = (cwd, ...args) => execFileSync('npm', [...args, '--loglevel=error'], { cwd, stdio: 'inherit' });

/** Each installs into a folder, and gives the command's path. */
const WAYS = {
  'a tarball, globally': (folder) => {
    npm(ROOT, 'pack', '--pack-destination', folder);
    npm(folder, 'install', '--global', '--prefix', folder, `./${readdirSync(folder)[0]}`);
    return join(folder, 'bin/glbscope');
  },
  'a git URL, into a project': (folder) => {
    writeFileSync(join(folder, 'package.json'), '{}');
    npm(folder, 'install', `git+${pathToFileURL(ROOT).href}`);
    return join(folder, 'node_modules/.bin/glbscope');
  },
};

for (const [way, install] of Object.entries(WAYS)) {
  test(`installed from ${way}, it validates and opens the window`, async () => {
    const cwd = temporaryFolder();
    const glbscope = install(cwd);
    writeFileSync(join(cwd, 'model.glb'), triangles(2).glb());
    const { status, stdout } = spawnSync(glbscope, ['validate', 'model.glb', '--json'], { cwd });
    expect([status, JSON.parse(stdout).info.totalTriangleCount]).toEqual([0, 2]);

    const userData = join(cwd, 'user');
    const switches = [`--user-data-dir=${userData}`, '--remote-debugging-port=0'];
    const child = spawn(glbscope, ['model.glb', ...switches], { cwd, stdio: 'inherit' });
    const exited = once(child, 'exit');
    try {
      // The first run fetches Electron.
      const { page } = await attach(userData, 300_000);
      await expect(page.getByRole('main')).toContainText('2 triangles');
    } finally {
      child.kill();
      await exited;
      rmSync(cwd, { recursive: true, force: true, maxRetries: 10 });
    }
  });
}
