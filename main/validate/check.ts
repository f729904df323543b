import type { Asset } from '../asset/asset';
import type { Finding, Rule } from '../asset/finding';
import type { Measure } from '../asset/measure';
import type { AssetKind, AssetOf } from '../formats/registry';
import type { Config, ProblemList } from './problem-list';

/** `any` stands for every file and nested content, whatever its format. */
export type CheckedKind = AssetKind | 'any';

export type CheckedAsset<Kind> = Kind extends AssetKind ? AssetOf<Kind> : Asset;

export interface CheckContext<Checked extends Asset = Asset> {
  asset: Checked;
  config: Config;
  /** Whether the asset is inside the one that the user named, as a tile's content is. */
  isNested: boolean;
  /** Runs that have the same one see the same accessors and images, and primitives with the same geometry. */
  dataKey?: string;
  /** Report every repeat: all are counted, and the first of each code are kept. */
  report: (finding: Finding) => void;
  /** Where `report` puts them, for a check that can find millions and must not put each into words. */
  list: ProblemList;
  /** Says what the check had to leave out, so that it does not pass for fine. */
  notChecked: (what: string, why: string) => void;
  /** Records how the asset stands against a budget, whether it passes or not. */
  measure: (measure: Measure) => void;
  /** How far this check has come, from 0 to 1. Cheap enough to call for every page. */
  progress: (fraction: number) => void;
}

/**
 * A pass over an asset, which raises some rules. One that throws keeps what it has reported, is itself reported, and
 * does not stop the others. Checks run in any order, and on files of any size: read tables by page, or sample them.
 */
export interface Check<Kind extends CheckedKind = CheckedKind, Checked extends Asset = CheckedAsset<Kind>> {
  /** What it looks at, as it reads after "Checking": `vertex colours`. */
  name: string;
  /** The kinds of asset that it is run on. `gltf` is every glTF 2.0 asset: a .gltf, a GLB, or the GLB in a tile. */
  formats: readonly Kind[];
  /** Every rule that it can raise. The manual's list of findings is generated from these. */
  rules: readonly Rule[];
  /** The glTF extensions that it judges. One that nothing judges is listed as not checked. */
  extensions?: readonly string[];
  /** The user asked for it, so if it cannot be finished the file fails. Otherwise that is a warning. */
  isDemanded?: boolean;
  run(context: CheckContext<Checked>): Promise<void> | void;
}

/** A heading in the manual's list of findings. */
export interface Topic {
  title: string;
  checks?: readonly Check[];
  /** Rules that are raised outside any check, as a reader's are while it opens a file. */
  rules?: readonly Rule[];
}

export async function reportAll(
  findings: Iterable<Finding> | AsyncIterable<Finding>,
  report: CheckContext['report'],
): Promise<void> {
  for await (const finding of findings) report(finding);
}
