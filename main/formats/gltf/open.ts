import { basename, dirname } from 'node:path';
import { jsonAddress } from '../../asset/address';
import type { Asset, AssetInfo, OpenOptions } from '../../asset/asset';
import type { Region } from '../../asset/part';
import { valueAt } from '../../asset/pointer';
import { BaseAsset } from '../base-asset';
import { jsonDocument } from '../json/document';
import { parseJson, type ParsedJson } from '../json/parse';
import { makePart } from '../parts';
import { annotate } from './annotate';
import { GltfAsset } from './asset';
import { readContainer, type Container, type Span } from './container';
import { GltfParts } from './gltf-parts';
import { loadStorage } from './load-storage';
import { GltfModel } from './model';
import { sanitize } from './sanitize';
import type { Store } from './storage';

export interface GltfInput {
  /** Of the file on disk. URIs are relative to it. */
  path: string;
  /** What holds the GLB or the JSON text. */
  home: Store;
  /** Where in `home`, if not all of it. */
  span?: Span;
  /** An enclosing format's regions in `home`. */
  outer?: Region[];
  options?: OpenOptions;
}

export interface GltfText {
  container: Container;
  parsed: ParsedJson;
}

/** Reads the header and the JSON, and nothing else. Rejects, naming the cause, when there is no JSON to be had. */
export async function readGltfText({
  home,
  span = { start: 0, length: home.source.size },
}: GltfInput): Promise<GltfText> {
  const container = await readContainer(home.source, span);
  return { container, parsed: await parseJson(home.source, { part: home.id, ...container.json }) };
}

/** glTF 1.0 keeps its objects under names, where 2.0 has arrays. */
function isVersion1(json: unknown): boolean {
  const version = valueAt(json, '/asset/version');
  if (typeof version === 'string' || typeof version === 'number') return /^[01](\.|$)/.test(String(version));
  return ['/meshes', '/accessors'].some((pointer) => valueAt(json, pointer)?.constructor === Object);
}

function openVersion1(info: AssetInfo, { home, outer = [] }: GltfInput, { container, parsed }: GltfText): Asset {
  const regions: Region[] = [
    ...outer,
    ...container.regions,
    { ...container.json, kind: 'json', label: 'JSON', address: jsonAddress('') },
  ];
  if (container.binary) regions.push({ ...container.binary, kind: 'other', label: 'binary body' });
  const limitation =
    'This is glTF 1.0, which 2.0 replaced. Its JSON and bytes are shown, but it is not drawn or checked.';
  const doc = jsonDocument(parsed, { name: info.name });
  return new BaseAsset(
    { ...info, version: '1.0', limitation },
    [makePart(home, home.source, () => regions)],
    [...container.findings, ...parsed.findings],
    doc,
  );
}

/** Gives a `GltfAsset`, unless the file is glTF 1.0. */
export async function openGltf(input: GltfInput, text?: GltfText): Promise<Asset> {
  const { path, home, outer = [], options = {} } = input;
  const { container, parsed } = text ?? (await readGltfText(input));
  const info: AssetInfo = { path, name: basename(path), format: container.format, version: '', files: [path] };
  if (isVersion1(parsed.value)) return openVersion1(info, input, { container, parsed });

  const safe = sanitize(parsed.value);
  const binary = container.binary && { ...container.binary, store: home };
  const { storage, stores, tried, findings } = await loadStorage(safe.gltf, binary, dirname(path), options);
  const model = new GltfModel(parsed.value, safe, storage);
  const doc = jsonDocument(parsed, { name: info.name, annotate: (pointer) => annotate(model, pointer) });
  return new GltfAsset(
    { ...info, version: safe.gltf.asset.version, files: [path, ...tried] },
    [...container.findings, ...parsed.findings, ...findings],
    model,
    container,
    doc,
    new GltfParts(model, doc, container, home, stores, outer),
  );
}
