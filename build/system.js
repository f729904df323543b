/** Running other programs during set-up. Nothing here needs a package, as set-up runs before any is installed. */
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));

/**
 * On standard error, so that it never mixes with a command's output.
 * @param {string} message
 */
export function say(message) {
  process.stderr.write(`glbscope: ${message}\n`);
}

/**
 * @param {string} program
 * @param {string[]} args
 * @param {import('node:child_process').SpawnSyncOptions} [options]
 * @returns {string} Its standard output. Throws, with the end of what it printed, if it fails.
 */
export function run(program, args, options = {}) {
  const { status, stdout, stderr, error } = spawnSync(program, args, { maxBuffer: 2 ** 28, ...options });
  if (status === 0) return String(stdout ?? '');
  const reason =
    error?.message ??
    String(stderr ?? '')
      .trim()
      .split('\n')
      .slice(-5)
      .join('\n');
  throw new Error(`"${[program, ...args].join(' ')}" failed. ${reason}`);
}

/** @param {string} program */
export function isOnPath(program) {
  return (process.env.PATH ?? '').split(delimiter).some((folder) => existsSync(join(folder, program)));
}

/**
 * Installs Debian packages when run as root, and otherwise says how to.
 * @param {string[]} packages
 * @param {string} why
 */
export function installSystemPackages(packages, why) {
  if (process.getuid?.() !== 0 || !isOnPath('apt-get')) {
    throw new Error(`${why} On Debian or Ubuntu, run: sudo apt-get install ${packages.join(' ')}`);
  }
  say(`${why} Installing ${packages.join(', ')}.`);
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  run('apt-get', ['update']);
  run('apt-get', ['install', '--yes', '--no-install-recommends', ...packages], { env });
}
