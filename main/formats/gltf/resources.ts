import { resolve } from 'node:path';
import type { OpenOptions } from '../../asset/asset';
import { raise, type Finding, type Rule } from '../../asset/finding';
import { FileSource } from '../../bytes/file';
import type { ByteSource } from '../../bytes/source';

const MISSING: Rule = {
  code: 'RESOURCE_MISSING',
  severity: 0,
  title: 'A file that the model refers to cannot be found.',
  remedy: 'Copy it beside the model, or point to the folder that holds it.',
};

/** What a URI led to. */
export interface Resource {
  /** Absent when it cannot be read, and then the last finding says why. */
  file?: { path: string; source: ByteSource };
  /** Every path looked at, so that a file that turns up later is noticed. */
  tried: string[];
  findings: Finding[];
}

/** Finds the regular file that a relative URI names. `pointer` is where the URI is written. */
export async function findResource(
  uri: string,
  pointer: string,
  folder: string,
  _options: OpenOptions,
): Promise<Resource> {
  if (/^([a-z][a-z0-9+.-]*:|[/\\])/i.test(uri)) {
    return {
      tried: [],
      findings: [raise(MISSING, `"${uri}" is not a relative path, so it was not followed.`, { pointer })],
    };
  }
  const path = resolve(folder, (await import('node:querystring')).unescape(uri));
  const source = await FileSource.open(path).catch(() => undefined);
  if (source) return { file: { path, source }, tried: [path], findings: [] };
  return { tried: [path], findings: [raise(MISSING, `"${uri}" was not found. Tried ${path}.`, { pointer })] };
}
