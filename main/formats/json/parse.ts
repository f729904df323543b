import type { ByteRange } from '../../asset/address';
import type { Finding } from '../../asset/finding';
import { messageOf } from '../../asset/text';
import { checkLimit } from '../../bytes/limits';
import type { ByteSource } from '../../bytes/source';
import { measureValue, nextToken } from './scan';

export interface ParsedJson {
  value: unknown;
  /** Valid JSON whose offsets agree with `range`, since spans are found in it. */
  text: Uint8Array;
  range: ByteRange;
  findings: Finding[];
}

/** Rejects, naming the cause, when the text is past a limit or is not JSON. */
export async function parseJson(source: ByteSource, range: ByteRange): Promise<ParsedJson> {
  checkLimit('json', range.length);
  const text = await source.read(range.start, range.length);
  checkLimit('depth', measureValue(text, nextToken(text, 0)).depth);
  try {
    return { value: JSON.parse(new TextDecoder().decode(text)), text, range, findings: [] };
  } catch (cause) {
    throw new Error(`The JSON cannot be read: ${messageOf(cause)}`, { cause });
  }
}
