import type { Asset } from '../asset/asset';
import type { Both } from '../common/both';
import type { OnProgress } from '../common/progress';
import { sameBytes } from './files';
import { Findings } from './findings';
import { compareGltfMetadata } from './geo/metadata';
import type { Comparison, Evidence, ToleranceChoice } from './result';
import { within } from './run';
import { compareScenes } from './scenes';
import { summarize } from './summary';
import { toleranceOf } from './tolerance';

export interface CompareOptions {
  tolerance?: ToleranceChoice;
  /** Whether to gather what only the window shows: each vertex's deviation, and which accessor is which. */
  forWindow?: boolean;
  onProgress?: OnProgress;
}

async function diagonalOf(asset: Asset): Promise<number> {
  const { bounds } = await asset.summary();
  return bounds ? Math.hypot(...bounds.max.map((most, axis) => most - (bounds.min[axis] ?? 0))) : 0;
}

/** Says what differs between two assets of any format. Rejects if either is no model. */
export async function compare(
  assets: Both<Asset>,
  { tolerance = 'noise', forWindow = false, onProgress = () => undefined }: CompareOptions = {},
): Promise<{ comparison: Comparison; evidence?: Evidence }> {
  for (const { info } of assets) if (info.refusal) throw new Error(`${info.name}: ${info.refusal}`);
  if (await sameBytes(assets, within(onProgress, 0, 0.05))) {
    const geometry = { maxDeviation: 0, meanDeviation: 0, diagonal: await diagonalOf(assets[0]) };
    const summary = 'The files are the same, byte for byte.';
    return {
      comparison: {
        verdict: 'identical',
        aspects: new Findings().aspects(),
        summary,
        tolerance,
        changes: [],
        packaging: [],
        notCompared: [],
        lossyAdvised: false,
        geometry,
      },
    };
  }

  const findings = new Findings();
  const run = {
    assets,
    tolerance: toleranceOf(tolerance),
    findings,
    forWindow,
    onProgress: within(onProgress, 0.05, 1),
  };
  const plain = assets.every(({ info }) => info.format === 'glb' || info.format === 'gltf');
  // The readers of tiles and layers come with their comparison, and two plain models need not wait for them to load.
  const compareWhole = plain ? compareScenes : (await import('./geo')).compareGeo;
  const { deviation, evidence } = await compareWhole(run);
  if (plain) await compareGltfMetadata(run);

  const found = {
    aspects: findings.aspects(),
    tolerance,
    changes: findings.changes(),
    packaging: findings.packaging(),
    notCompared: findings.notCompared,
  };
  const verdict = found.changes.length + found.notCompared.length ? 'different' : 'equivalent';
  if (verdict === 'equivalent' && !found.packaging.length) {
    found.packaging.push({ topic: 'layout', message: 'The same values are written or ordered differently' });
  }
  const compressed = found.packaging.some(({ topic }) => topic === 'compression');
  const lossyAdvised =
    compressed && !run.tolerance.lossy && found.changes.some(({ aspect }) => aspect === 'look' || aspect === 'motion');
  return { comparison: { verdict, summary: summarize(found), ...found, lossyAdvised, geometry: deviation }, evidence };
}
