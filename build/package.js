/** Builds this system's installers into dist/, or with `--dir` only the unpacked app. */
import { chmodSync, copyFileSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'electron-builder';
import { runtimeFolder, runtimeVersion } from './runtime.js';
import { ROOT } from './system.js';

const FILE_TYPES = JSON.parse(readFileSync(join(ROOT, 'assets/file-types.json'), 'utf8'));

/** @type {import('electron-builder').FuseOptionsV1} docs/installing.md says why two stay on. */
const FUSES = {
  runAsNode: true,
  enableNodeCliInspectArguments: true,
  enableNodeOptionsEnvironmentVariable: false,
  grantFileProtocolExtraPrivileges: false,
  onlyLoadAppFromAsar: true,
  enableEmbeddedAsarIntegrityValidation: true,
  resetAdHocDarwinSignature: true,
};

/**
 * Sets the fuses, and on Linux puts the launcher in the executable's place. In that order, because electron-builder
 * finds the binary by its name.
 * @param {import('electron-builder').AfterPackContext} context
 */
async function afterPack(context) {
  const { appOutDir, packager, electronPlatformName } = context;
  await packager.addElectronFuses(context, await packager.generateFuseConfig(FUSES));
  rmSync(join(packager.getResourcesDir(appOutDir), 'default_app.asar'), { force: true });
  if (electronPlatformName !== 'linux') return;
  const launcher = join(appOutDir, 'glbscope');
  renameSync(launcher, `${launcher}-bin`);
  copyFileSync(join(ROOT, 'build/launchers/linux.sh'), launcher);
  chmodSync(launcher, 0o755);
}

/** @type {import('electron-builder').Configuration} */
const config = {
  appId: 'org.glbscope.app',
  copyright: 'MIT licence',
  artifactName: 'glbscope-${version}-${os}-${arch}.${ext}',
  electronDist: runtimeFolder(),
  electronVersion: runtimeVersion(),
  electronLanguages: ['en', 'en-US'],
  // Every dependency is in the bundles, and this answer tells electron-builder to collect none.
  beforeBuild: () => false,
  files: ['out/{node,preload,renderer}/**'],
  extraResources: [
    { from: 'assets', to: 'assets', filter: ['*.{glb,png,svg}'] },
    { from: 'out/THIRD-PARTY-NOTICES.txt', to: 'THIRD-PARTY-NOTICES.txt' },
    { from: 'LICENSE', to: 'LICENSE' },
  ],
  icon: 'assets/icon.png',
  fileAssociations: FILE_TYPES.map((type) => ({ ...type, name: `GLBScope.${type.ext}`, role: 'Viewer' })),
  afterPack,
  // A deb must name a home page and a maintainer, which belong to whoever publishes it.
  extraMetadata: { homepage: process.env.GLBSCOPE_HOMEPAGE },
  linux: {
    target: ['deb', 'AppImage'],
    executableName: 'glbscope',
    category: 'Graphics;3DGraphics',
    maintainer: process.env.GLBSCOPE_MAINTAINER,
    syncDesktopName: true,
  },
  deb: { appArmorProfile: 'build/launchers/apparmor-profile' },
  win: { target: 'nsis', extraFiles: [{ from: 'build/launchers/windows.cmd', to: 'bin/glbscope.cmd' }] },
  // electron-builder registers file types only in an installation for all users.
  nsis: { perMachine: true, oneClick: false, allowToChangeInstallationDirectory: true },
  mac: {
    target: 'dmg',
    category: 'public.app-category.developer-tools',
    extraResources: [{ from: 'build/launchers/macos.sh', to: 'bin/glbscope' }],
  },
};

await build({ projectDir: ROOT, config, dir: process.argv.includes('--dir'), publish: 'never' });
