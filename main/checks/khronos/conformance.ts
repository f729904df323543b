/** What the Khronos validator says of a file as it stands, without holding the file in memory. */
import { extname } from 'node:path';
import type { Info, ValidationReport } from 'gltf-validator';
import type { Asset } from '../../asset/asset';
import { FILE_PART } from '../../asset/part';
import type { Problem } from '../../asset/problem';
import { checkLimit, LimitError } from '../../bytes/limits';
import { sliceSource, type ByteSource } from '../../bytes/source';
import { GltfAsset } from '../../formats/gltf/asset';
import { isGlb } from '../../formats/gltf/container';
import { checkContainer, type Chunks } from './container';
import { hierarchyLimit } from './depth';
import { checkResources } from './resources';
import { structureOf, type Structure } from './structure';

export type CheckStructure = (structure: Structure) => Promise<ValidationReport>;

/** The glTF in a file, as it is written. */
export interface Written {
  format: Structure['format'];
  source: ByteSource;
  part: string;
  start: number;
}

/** By content, and by name where the content is not recognised. Nothing for a file of another format. */
export async function writtenGltf(asset: Asset): Promise<Written | undefined> {
  const inner = asset.embedded?.gltf;
  if (inner instanceof GltfAsset) {
    const [{ part }, { start, length }] = [(await inner.document()).range, inner.container];
    return { format: 'glb', source: sliceSource((await asset.part(part)).source, start, length), part, start };
  }
  const { format: read, path } = asset.info;
  if (read !== 'glb' && read !== 'gltf' && read !== 'unknown') return undefined;
  const { source } = await asset.part(FILE_PART);
  const named = extname(path).toLowerCase().slice(1);
  const format = isGlb(await source.read(0, 4)) ? 'glb' : read === 'unknown' ? named : read;
  return format === 'glb' || format === 'gltf' ? { format, source, part: FILE_PART, start: 0 } : undefined;
}

/** The steps, in order. Each may throw, and the later ones then do what they still can. */
export class Conformance {
  info?: Info;
  /** The buffers that Khronos would load, by index. */
  buffers: (ByteSource | undefined)[] = [];
  /** Whether Khronos got as far as the glTF objects in the JSON. */
  readObjects = false;
  private chunks: Chunks = { complete: false };

  constructor(
    private readonly written: Written,
    private readonly gltf: GltfAsset | undefined,
    private readonly report: (issue: Problem) => void,
  ) {}

  async checkContainer(): Promise<void> {
    const { format, source } = this.written;
    this.chunks =
      format === 'glb' ? await checkContainer(source, this.written, this.report) : { json: source, complete: true };
  }

  async checkJson(checkStructure: CheckStructure): Promise<void> {
    const { json, complete } = this.chunks;
    const limit = hierarchyLimit(this.gltf?.model.json);
    // Until Khronos answers, there is no reason to give it the same JSON again.
    this.readObjects = Boolean(json ?? limit);
    if (limit) throw new LimitError(`The Khronos validator cannot take this file, because ${limit}.`);
    if (!json) return;
    checkLimit('json', json.size);
    const { issues, info } = await checkStructure(structureOf(await json.read(0, json.size), this.written.format));
    for (const issue of issues.messages) this.report(issue);
    this.readObjects = info !== undefined || issues.messages.some(({ pointer }) => pointer);
    if (complete) this.info = info;
  }

  async checkResources(): Promise<void> {
    const { gltf, info } = this;
    if (!gltf || !info) return;
    const embedded = async (pointer: string): Promise<ByteSource> => (await gltf.part(pointer)).source;
    const stored = { path: gltf.info.path, json: gltf.model.json, bin: this.chunks.bin, embedded };
    this.buffers = await checkResources(stored, info.resources ?? [], this.report);
  }
}
