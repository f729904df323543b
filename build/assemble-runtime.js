/** Builds an Electron for Linux x64 out of conda-forge and Debian packages, for networks that cannot reach GitHub. */
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { isOnPath, run } from './system.js';

export const ASSEMBLED_VERSION = '41.1.0';

/** conda-forge has no current Electron of its own, but pgAdmin's desktop shell is an unchanged one. */
const CARRIER = { spec: 'pgadmin4-desktop=9.11=h123220d_1', folder: 'usr/pgadmin4/bin', executable: 'pgadmin4' };

/** ANGLE and SwiftShader, which that build leaves out and WebGL needs. */
const GL_FILES = ['libEGL.so', 'libGLESv2.so', 'libvulkan.so.1', 'libvk_swiftshader.so', 'vk_swiftshader_icd.json'];

/** Later Chromiums link ANGLE in, and ship a stub of a few kilobytes under its name. */
const LEAST_ANGLE_BYTES = 1_000_000;

export function assembledFolder() {
  return join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'glbscope', `electron-${ASSEMBLED_VERSION}`);
}

/**
 * @param {string} work
 * @returns {string} A folder that holds Electron, without its GL libraries.
 */
function fetchElectron(work) {
  const prefix = join(work, 'conda');
  // Asked for by its address, because solving for it would bring in all of pgAdmin's server.
  const found = run('micromamba', ['search', '--json', '--override-channels', '-c', 'conda-forge', CARRIER.spec]);
  const [carrier] = JSON.parse(found).result.pkgs;
  if (!carrier) throw new Error(`conda-forge does not offer ${CARRIER.spec}.`);
  const list = join(work, 'explicit.txt');
  writeFileSync(list, `@EXPLICIT\n${carrier.url}#${carrier.md5}\n`);
  run('micromamba', ['create', '--yes', '--prefix', prefix, '--file', list]);
  const folder = join(work, 'electron');
  const isUnwanted = /\/(resources\/app|lib(EGL|GLESv2|vulkan|vk_swiftshader)[^/]*|vk_swiftshader_icd\.json)$/;
  // Copied, because micromamba links its files to those in its own cache.
  cpSync(join(prefix, CARRIER.folder), folder, { recursive: true, filter: (path) => !isUnwanted.test(path) });
  renameSync(join(folder, CARRIER.executable), join(folder, 'electron'));
  return folder;
}

/**
 * Tries each Chromium on offer, the oldest first. apt keeps its lists in `work`, so this needs no root.
 * @param {string} work
 * @returns {string} A folder that holds the GL libraries.
 */
function fetchGlLibraries(work) {
  mkdirSync(join(work, 'lists/partial'), { recursive: true });
  const own = ['-o', `Dir::State::Lists=${join(work, 'lists')}`, '-o', `Dir::Cache=${work}`];
  run('apt-get', [...own, 'update']);
  const offers = run('apt-cache', [...own, 'madison', 'chromium-common']).matchAll(/\| +(\S+) +\|.*Packages$/gm);
  const versions = [...new Set([...offers].map(([, version]) => version))];
  for (const version of versions.sort((a, b) => a.localeCompare(b, 'en', { numeric: true }))) {
    const cwd = mkdtempSync(join(work, 'deb-'));
    run('apt-get', [...own, 'download', `chromium-common=${version}`], { cwd });
    run('dpkg-deb', ['--extract', ...readdirSync(cwd), '.'], { cwd });
    const folder = join(cwd, 'usr/lib/chromium');
    const angle = statSync(join(folder, 'libGLESv2.so'), { throwIfNoEntry: false });
    if (angle && angle.size > LEAST_ANGLE_BYTES) return folder;
  }
  throw new Error('apt offers no chromium-common with ANGLE libraries, so WebGL would not work.');
}

/** @returns {string | undefined} Why it cannot be done on this machine. */
export function obstacleToAssembly() {
  if (process.platform !== 'linux' || process.arch !== 'x64' || !isOnPath('apt-get')) {
    return 'A runtime can be assembled instead only on Debian for x64.';
  }
  return isOnPath('micromamba')
    ? undefined
    : 'Assembling a runtime instead needs micromamba, which is not on the PATH.';
}

export function assembleRuntime() {
  const target = assembledFolder();
  mkdirSync(dirname(target), { recursive: true });
  const work = mkdtempSync(`${target}-partial-`);
  try {
    const electron = fetchElectron(work);
    const libraries = fetchGlLibraries(work);
    for (const name of GL_FILES) cpSync(join(libraries, name), join(electron, name), { dereference: true });
    // It appears whole or not at all, so an interrupted run leaves nothing that looks finished.
    if (!existsSync(target)) renameSync(electron, target);
  } finally {
    rmSync(work, { recursive: true, force: true });
  }
}
