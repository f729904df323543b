import type { Finding } from '../../asset/finding';
import type { Region } from '../../asset/part';
import { viewOf, type ByteSource } from '../../bytes/source';

const MAGIC = 0x46546c67;
const BIN = 0x004e4942;

export interface Span {
  start: number;
  length: number;
}

/** Where the JSON and the binary data lie. All offsets are into the Part that holds the container. */
export interface Container extends Span {
  format: 'glb' | 'gltf';
  json: Span;
  /** The BIN chunk's data, cut to what is really there. */
  binary?: Span;
  /** Headers, padding and chunks that we do not know. The JSON and the binary data are labelled elsewhere. */
  regions: Region[];
  findings: Finding[];
}

export function isGlb(head: Uint8Array): boolean {
  return head.length >= 4 && viewOf(head).getUint32(0, true) === MAGIC;
}

function fields(start: number, ...labels: string[]): Region[] {
  return labels.map((label, i) => ({ start: start + i * 4, length: 4, kind: 'header', label }));
}

/** Rejects, naming the cause, when no JSON can be found. */
export async function readContainer(source: ByteSource, whole: Span): Promise<Container> {
  const head = await source.read(whole.start, 20);
  if (!isGlb(head)) return { ...whole, format: 'gltf', json: whole, regions: [], findings: [] };
  if (head.length < 20) throw new Error('The file ends inside its GLB header.');
  const end = whole.start + whole.length;
  const [version, length, jsonLength] = [4, 8, 12].map((at) => viewOf(head).getUint32(at, true)) as [
    number,
    number,
    number,
  ];
  if (version !== 1 && version !== 2) throw new Error(`This is a version ${version} GLB, which is not read.`);
  const json = { start: whole.start + 20, length: Math.min(jsonLength, whole.length - 20) };
  const regions = fields(
    whole.start,
    'GLB magic',
    `GLB version: ${version}`,
    `GLB length: ${length}`,
    `JSON chunk length: ${jsonLength}`,
    'JSON chunk type',
  );
  const container: Container = { ...whole, format: 'glb', json, regions, findings: [] };
  const at = json.start + json.length;
  if (version === 1) return { ...container, binary: { start: at, length: end - at } };
  const chunk = await source.read(at, 8);
  if (chunk.length < 8 || viewOf(chunk).getUint32(4, true) !== BIN) return container;
  const binLength = viewOf(chunk).getUint32(0, true);
  regions.push(...fields(at, `BIN chunk length: ${binLength}`, 'BIN chunk type'));
  return { ...container, binary: { start: at + 8, length: Math.min(binLength, end - at - 8) } };
}
