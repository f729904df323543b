import type { Address, Selection } from './address';
import type { Details } from './details';
import type { JsonDocument } from './document';
import type { Finding } from './finding';
import type { Image } from './image';
import type { Outline } from './outline';
import type { Part, PartInfo } from './part';
import type { Scene, SceneView } from './scene';
import type { SizeItem, Summary } from './summary';
import type { Table } from './table';

export type Format = 'glb' | 'gltf' | 'slpk' | 'i3s' | 'b3dm' | 'tileset' | 'unknown';

export interface OpenOptions {
  /** Folders that the user pointed to, searched for resources that are missing. */
  folders?: string[];
}

export interface AssetInfo {
  path: string;
  name: string;
  format: Format;
  version: string;
  /** Why this is no model, or cannot be read. Its bytes can still be shown. */
  refusal?: string;
  /** Why only part of it is shown, as for glTF 1.0. */
  limitation?: string;
  /** Every path on disk that it is read from, or that was looked for and is missing. */
  files: string[];
  /** Set when it leads to more files than are listed, as a tileset does. */
  hasUnlistedFiles?: boolean;
}

/** An open file of any format. Views, compare and the command line know this and nothing more. */
export interface Asset {
  readonly info: AssetInfo;
  /** What opening it found: recoveries and missing resources. */
  readonly findings: readonly Finding[];
  /** The glTF inside a tile, whose JSON is the tile's main document. */
  readonly embedded?: { gltf: Asset };
  readonly outlines: readonly Outline[];
  /** Those worth offering in a list. A package's entries are reached through its outline instead. */
  parts(): PartInfo[];
  part(id: string): Promise<Part>;
  /** The main document, unless `id` names another. Rejects when there is none. */
  document(id?: string): Promise<JsonDocument>;
  /** Resolves to nothing when `id` names no table. */
  table(id: string): Promise<Table | undefined>;
  images(): Promise<Image[]>;
  /** Empty for an asset with one Scene. */
  views(): Promise<SceneView[]>;
  scene(view?: string): Promise<Scene>;
  /** Turns any one Address into all the others. */
  resolve(address: Address): Promise<Selection>;
  describe(selection: Selection): Promise<Details>;
  /** `quick` is for a first screen: an asset that would have to read much counts only what it draws. */
  summary(quick?: boolean): Promise<Summary>;
  sizes(): Promise<SizeItem[]>;
}
