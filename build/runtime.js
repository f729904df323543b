import { join } from 'node:path';

/** @returns {string} The Electron executable. */
export function electronExecutable() {
  return join(process.env.ELECTRON_OVERRIDE_DIST_PATH, 'electron');
}
