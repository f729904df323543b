/** Takes a fresh clone to a built app with a runtime, skipping what is done. `--tests` also provides a display. */
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { ensureLibraries, runtimeFolder } from './runtime.js';
import { installSystemPackages, isOnPath, ROOT, run, say } from './system.js';

const SOURCES = ['electron', 'main', 'renderer', 'assets', 'vite.config.ts', 'package.json', 'package-lock.json'];
const OUTPUTS = [
  'out/node/cli.cjs',
  'out/preload/preload.cjs',
  'out/renderer/index.html',
  'out/THIRD-PARTY-NOTICES.txt',
];

/**
 * Through the shell, because on Windows npm is a batch file.
 * @param {string} command
 */
function npm(command) {
  run(`npm ${command}`, [], { cwd: ROOT, shell: true, stdio: ['ignore', process.stderr, process.stderr] });
}

function isInstalled() {
  const { devDependencies } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  return Object.keys(devDependencies).every((name) => existsSync(join(ROOT, 'node_modules', name, 'package.json')));
}

/**
 * @param {string} path
 * @returns {number} When it, or anything in it, last changed. Zero if it is not there.
 */
function lastChange(path) {
  const stats = statSync(path, { throwIfNoEntry: false });
  const inside = stats?.isDirectory() ? readdirSync(path).map((name) => lastChange(join(path, name))) : [];
  return Math.max(stats?.mtimeMs ?? 0, ...inside);
}

function isBuilt() {
  const [sources, outputs] = [SOURCES, OUTPUTS].map((paths) => paths.map((path) => lastChange(join(ROOT, path))));
  return Math.min(...outputs) > Math.max(...sources);
}

function lacksDisplay() {
  return process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY && !isOnPath('Xvfb');
}

try {
  if (!isInstalled()) {
    say('Installing dependencies.');
    npm('ci --include=dev --ignore-scripts --loglevel=error');
  }
  if (!isBuilt()) {
    say('Building.');
    npm('run --silent build');
  }
  ensureLibraries(runtimeFolder());
  if (process.argv.includes('--tests') && lacksDisplay()) {
    installSystemPackages(['xvfb', 'xauth'], 'Tests of the window need a display, or else Xvfb.');
  }
} catch (error) {
  say(error.message);
  process.exitCode = 2;
}
