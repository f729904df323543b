import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

/** What a launch asks for. Paths are absolute, so another process can act on it. */
export interface OpenRequest {
  paths: string[];
  compare: boolean;
}

function toPath(argument: string, cwd: string): string {
  try {
    return fileURLToPath(argument);
  } catch {
    return resolve(cwd, argument);
  }
}

/** Other switches are Chromium's. After `--`, everything is a file. */
export function parseOpenRequest(args: readonly string[], cwd: string): OpenRequest {
  const end = args.includes('--') ? args.indexOf('--') : args.length;
  const before = args.slice(0, end);
  const files = [...before.filter((argument) => !argument.startsWith('-')), ...args.slice(end + 1)];
  return { paths: files.filter(Boolean).map((file) => toPath(file, cwd)), compare: before.includes('--compare') };
}

/**
 * A request as it travels to the running instance. Electron cuts that message at zero bytes and trims the pieces, which
 * breaks a name with both spaces and other scripts, so it goes as ASCII.
 */
export function encodeRequest(request: OpenRequest): { encoded: string } {
  return { encoded: Buffer.from(JSON.stringify(request)).toString('base64') };
}

export function decodeRequest(data: unknown): OpenRequest {
  return JSON.parse(Buffer.from((data as { encoded: string }).encoded, 'base64').toString()) as OpenRequest;
}
