/** Compares two assets of which at least one is a tile, a tileset or a layer. */
import type { Asset } from '../../asset/asset';
import { awaitBoth, both, SIDES } from '../../common/both';
import { isKind } from '../../formats/registry';
import { diagonalOf } from '../../math/box';
import { Findings } from '../findings';
import { within, type Measurements, type Run } from '../run';
import { compareScenes } from '../scenes';
import { withoutAttributes } from './columns';
import { asTile, ContentComparison } from './content';
import { compareLayers } from './layer';
import { DRAWN, Ledger } from './ledger';
import { compareSubtrees } from './subtree';
import { compareTilesets } from './tileset';

const isContent = (asset: Asset): boolean => asset.kind === 'gltf' || asset.kind === 'cmpt' || !!asTile(asset);

/** Compares all that each draws, as one Scene. A feature that differs keeps its own name. */
async function compareWhole(ledger: Ledger): Promise<void> {
  const { assets } = ledger.run;
  const views = await awaitBoth(async (side) => (await assets[side].views()).find(({ complete }) => complete)?.id);
  const own = await awaitBoth((side) => assets[side].scene(views[side]));
  const scenes = assets.every(isContent) ? both((side) => withoutAttributes(own[side])) : own;
  const piece = await ledger.compareDrawn({ views, scenes });
  ledger.measure(piece);
  ledger.fold(piece, undefined, DRAWN, { isOwnChange: ({ subject }) => subject === 'feature' });
}

/** Gives the number of pieces that the finest level is in. */
async function compareByKind(ledger: Ledger): Promise<number> {
  const { assets } = ledger.run;
  const [a, b] = assets;
  if (isKind(a, 'i3s') && isKind(b, 'i3s')) return compareLayers(ledger, [a, b]);
  if (isKind(a, 'tileset') && isKind(b, 'tileset')) return compareTilesets(ledger, [a, b]);
  if (isKind(a, 'subtree') && isKind(b, 'subtree')) {
    await compareSubtrees(ledger, ledger.asset, [a, b]);
    return 1;
  }
  await compareWhole(ledger);
  if (assets.every(isContent)) await ledger.attempt(ledger.asset, () => new ContentComparison(ledger).run(assets));
  else if (a.kind === b.kind) {
    for (const side of SIDES)
      ledger.omit(side, 'The file', assets[side].info.limitation ?? 'its format is not compared.');
  } else {
    const message = `${a.info.formatLabel} → ${b.info.formatLabel}`;
    ledger.add(ledger.asset, [{ aspect: 'structure', property: 'format', message }]);
    ledger.omit(0, 'The metadata', 'the other file is of a format that holds it in another way.', undefined, ['data']);
  }
  return 1;
}

export async function compareGeo(run: Run): Promise<Measurements> {
  const share = run.forWindow ? 0.7 : 1;
  const ledger = new Ledger({ ...run, onProgress: within(run.onProgress, 0, share) });
  const pieces = await compareByKind(ledger);
  await ledger.omitGaps(run.assets);
  const deviation = ledger.deviation(pieces);
  const { bounds } = await run.assets[0].summary(true);
  if (bounds) deviation.diagonal = Math.max(deviation.diagonal, diagonalOf(bounds));
  if (!run.forWindow) return { deviation };
  // The window shows the default views, which are kept within a budget, so its heat map is made from those.
  const shown = { ...run, findings: new Findings(), onProgress: within(run.onProgress, share, 1) };
  return { deviation, evidence: (await compareScenes(shown)).evidence };
}
