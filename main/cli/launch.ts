import { spawn, type ChildProcess, type SpawnOptions } from 'node:child_process';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

/** Every bundled file lies in out/node. */
const PACKAGE_ROOT = join(__dirname, '../..');

/** The program and first arguments that start the app. On first use, an install from npm fetches its runtime here. */
async function electronCommand(): Promise<[string, ...string[]]> {
  const isPackaged = PACKAGE_ROOT.endsWith('.asar');
  if (isPackaged) return [process.execPath];
  // Not bundled, because it finds the `electron` package and its own scripts from where it lies.
  const runtime = pathToFileURL(join(PACKAGE_ROOT, 'build/runtime.js')).href;
  const { electronExecutable } = (await import(/* @vite-ignore */ runtime)) as { electronExecutable: () => string };
  return [electronExecutable(), PACKAGE_ROOT];
}

/** Starts `electron/main.ts` with these arguments. `options.env` adds to this process's environment. */
export async function launchElectron(args: readonly string[], options: SpawnOptions = {}): Promise<ChildProcess> {
  const [program, ...first] = await electronCommand();
  // Chromium refuses to start its sandbox as root.
  const switches = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  const env = { ...process.env, ...options.env, ELECTRON_RUN_AS_NODE: undefined };
  return spawn(program, [...first, ...switches, ...args], { ...options, env });
}
