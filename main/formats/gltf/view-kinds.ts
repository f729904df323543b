import type { DataKind } from '../../asset/part';
import { visitLinks } from './links';
import type { GltfModel } from './model';
import { useKind } from './uses';

export function accessorKind(model: GltfModel, index: number): DataKind {
  const use = model.uses()[index]?.[0];
  return use || model.referrers(`/accessors/${index}`).length ? useKind(use) : 'unreferenced';
}

/** What each buffer view holds, by the first thing found in it that is used. */
export function viewKinds(model: GltfModel): DataKind[] {
  const { accessors = [], images = [], bufferViews = [] } = model.gltf;
  const kinds = new Array<DataKind | undefined>(bufferViews.length);
  const claim = (view: number | undefined, kind: DataKind): void => {
    if (view !== undefined && (kinds[view] ?? 'unreferenced') === 'unreferenced') kinds[view] = kind;
  };
  for (const view of model.draco.views.keys()) claim(view, 'compressed');
  for (const { bufferView } of images) claim(bufferView, 'image');
  accessors.forEach(({ bufferView, sparse }, index) => {
    const kind = accessorKind(model, index);
    claim(bufferView, kind);
    claim(sparse?.indices.bufferView, kind);
    claim(sparse?.values.bufferView, kind);
  });
  // Only views that hold no accessor or image need the slower search of the whole document.
  if (kinds.includes(undefined)) {
    visitLinks(model.json, '/bufferViews', (view, path) => {
      if (view in bufferViews) kinds[view] ??= path.includes('EXT_structural_metadata') ? 'metadata' : 'other';
    });
  }
  return bufferViews.map((_, view) => kinds[view] ?? 'unreferenced');
}
