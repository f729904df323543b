/** What the JSON of two glTF files does not show of their metadata: an external schema, and the values in tables. */
import { jsonAddress } from '../../asset/address';
import type { Asset } from '../../asset/asset';
import { awaitBoth, both, type Both } from '../../common/both';
import { orNothing } from '../../common/or-nothing';
import { isKind } from '../../formats/registry';
import { exactValue } from '../../json/long-integers';
import { diffJson } from '../exact-json';
import type { Run } from '../run';
import { compareColumn, pairColumns } from './columns';
import { inAspect } from './json';
import { Ledger, placesOutward, type Outward, type Owner } from './ledger';

export async function compareMetadata(
  ledger: Ledger,
  owner: Owner,
  [a, b]: Both<Asset>,
  outward?: Outward,
): Promise<void> {
  if (!isKind(a, 'gltf') || !isKind(b, 'gltf')) return;
  const metadata = both((side) => (side ? b : a).metadata());
  const [one, other] = await awaitBoth((side) => orNothing(metadata[side].schemaDocument()));
  if (one && other) {
    const at = placesOutward({ a: jsonAddress('', one.id), b: jsonAddress('', other.id) }, outward);
    const details = diffJson([exactValue(one), exactValue(other)], '/schema').map((detail) => ({ ...detail, at }));
    ledger.add(owner, inAspect('data', details));
  }
  for (const [index, table] of metadata[0].tables.entries()) {
    const partner = metadata[1].tables[index];
    if (!partner) break;
    for (const column of pairColumns([await table.columns(), await partner.columns()]))
      await ledger.attempt(owner, () => compareColumn(ledger, owner, column, { outward }), ['data']);
  }
}

/** For two plain glTF files, what their Scenes do not show. */
export function compareGltfMetadata(run: Run): Promise<void> {
  const ledger = new Ledger(run);
  return compareMetadata(ledger, ledger.asset, run.assets);
}
