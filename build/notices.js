/** Writes the licences of every package that the app imports, and of all that those depend on. */
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { ROOT } from './system.js';

const IMPORT = /(?:from|import)[ (]+'((?:@[\w.-]+\/)?\w[\w.-]*)(?:[/?][^']*)?'/g;
const LICENCE_FILE = /^(licen[cs]e|copying|notice|thirdpartynotices)[^/]*(?<!\.[cm]?[jt]s|\.map)$/i;

const PREFACE = `GLB Scope includes the software below, under the licences given.
Electron's and Chromium's licences are in the files named LICENSE* that come with the runtime.
The Basis Universal transcoder, taken from three, is copyright Binomial LLC, and Draco is copyright Google LLC.
Both are under the Apache License 2.0, whose text is below with gltf-validator.
`;

/**
 * @param {string} folder
 * @param {number} depth How far down to look. Codecs compiled to WebAssembly keep a licence in a folder of their own.
 * @returns {string[]}
 */
function licencesIn(folder, depth) {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return depth > 0 && entry.name !== 'node_modules' ? licencesIn(path, depth - 1) : [];
    return LICENCE_FILE.test(entry.name) ? readFileSync(path, 'utf8').trim() : [];
  });
}

/** @type {Map<string, string>} By name and version. */
const notices = new Map();

/**
 * @param {string} name
 * @param {string} importer The folder of the package that asks for it.
 */
function addPackage(name, importer) {
  if (name === 'electron' || name.startsWith('@types/')) return;
  const places = createRequire(join(importer, 'package.json')).resolve.paths(name) ?? [];
  const folder = places.map((place) => join(place, name)).find(existsSync);
  if (!folder) return;
  const { version, license, dependencies = {} } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const title = `${name} ${version} (${license ?? 'see below'})`;
  if (notices.has(title)) return;
  notices.set(title, licencesIn(folder, 2).join('\n\n'));
  for (const dependency of Object.keys(dependencies)) addPackage(dependency, folder);
}

for (const top of ['electron', 'main', 'renderer']) {
  for (const file of readdirSync(join(ROOT, top), { recursive: true }).filter((name) => /\.(ts|svelte)$/.test(name))) {
    for (const [, name] of readFileSync(join(ROOT, top, file), 'utf8').matchAll(IMPORT)) addPackage(name, ROOT);
  }
}

const sections = [...notices].sort().map(([title, text]) => `${'='.repeat(80)}\n${title}\n\n${text}\n`);
writeFileSync(join(ROOT, 'out/THIRD-PARTY-NOTICES.txt'), [PREFACE, ...sections].join('\n'));
