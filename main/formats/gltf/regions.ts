import { jsonAddress } from '../../asset/address';
import type { Accessor } from '../../asset/gltf';
import { meshoptOf } from '../../asset/gltf-terms';
import type { DataKind, Region } from '../../asset/part';
import { gapsBetween } from '../../asset/region-index';
import type { Span } from './container';
import { imageName } from './images';
import { elementSize } from './layout';
import type { GltfModel } from './model';
import { isPlace, type Found } from './storage';
import { useLabel } from './uses';
import { accessorKind, viewKinds } from './view-kinds';

/** By the id of the Store that they are in. */
export type StoreRegions = ReadonlyMap<string, Region[]>;

const VIEW_NOTES: Partial<Record<DataKind, string>> = {
  compressed: ': Draco stream',
  unreferenced: ', which nothing refers to',
};

/** Up to three bytes that nothing refers to are there for alignment. */
export function gapRegion({ start, length }: Span): Region {
  return length < 4
    ? { start, length, kind: 'padding', label: 'padding' }
    : { start, length, kind: 'unreferenced', label: 'bytes that nothing refers to' };
}

class Labeller {
  readonly regions = new Map<string, Region[]>();

  constructor(private readonly model: GltfModel) {}

  private add(store: string, region: Region): void {
    if (!this.regions.get(store)?.push(region)) this.regions.set(store, [region]);
  }

  private addWhole(found: Found, kind: DataKind, label: string, pointer?: string): void {
    const address = pointer === undefined ? undefined : jsonAddress(pointer);
    if (isPlace(found)) this.add(found.store.id, { start: found.start, length: found.length, kind, label, address });
  }

  /** The views, and the gaps between them. Unnamed, each is labelled by its kind alone. */
  views(named: boolean): void {
    const { gltf, storage } = this.model;
    const label = (found: Found, view: number, kind: DataKind, note = VIEW_NOTES[kind] ?? ''): void => {
      if (named) this.addWhole(found, kind, `bufferViews[${view}]${note}`, `/bufferViews/${view}`);
      else this.addWhole(found, kind, kind);
    };
    viewKinds(this.model).forEach((kind, view) => {
      label(storage.view(view), view, kind);
      if (!meshoptOf(gltf.bufferViews?.[view])) return;
      label(storage.stream(view), view, kind === 'unreferenced' ? kind : 'compressed', `: meshopt stream of ${kind}`);
      label(storage.plain(view), view, kind, ': fallback for viewers without meshopt');
    });
    for (const buffer of storage.buffers.filter(isPlace)) {
      const { id } = buffer.store;
      for (const gap of gapsBetween(this.regions.get(id) ?? [], buffer)) this.add(id, gapRegion(gap));
    }
  }

  image(index: number): void {
    this.addWhole(
      this.model.storage.image(index),
      'image',
      `images[${index}]: ${imageName(this.model, index)}`,
      `/images/${index}`,
    );
  }

  accessor(accessor: Accessor, index: number): void {
    const { gltf, storage, uses } = this.model;
    const use = uses()[index]?.[0];
    const label = `accessors[${index}]${use ? `: ${useLabel(gltf, use)}` : ''}`;
    const [kind, address] = [accessorKind(this.model, index), jsonAddress(`/accessors/${index}`)];

    const rows = (
      at: Pick<Accessor, 'bufferView' | 'byteOffset'>,
      count: number,
      size: number,
      note: string,
      step = size,
    ): void => {
      const found = at.bufferView === undefined ? undefined : storage.view(at.bufferView);
      if (!isPlace(found)) return;
      const offset = at.byteOffset ?? 0;
      const length = Math.min((count - 1) * step + size, found.length - offset);
      const stride = step > size ? { step, size } : undefined;
      if (length > 0)
        this.add(found.store.id, { start: found.start + offset, length, kind, label: label + note, address, stride });
    };

    const size = elementSize(accessor);
    rows(accessor, accessor.count, size, '', gltf.bufferViews?.[accessor.bufferView ?? -1]?.byteStride || size);
    if (!accessor.sparse) return;
    const { count, indices, values } = accessor.sparse;
    rows(indices, count, elementSize({ type: 'SCALAR', componentType: indices.componentType }), ', sparse indices');
    rows(values, count, size, ', sparse values');
  }
}

/** Labels the data of buffers and images. Without `named`, it stops at views and makes no text for them. */
export function dataRegions(model: GltfModel, named = true): StoreRegions {
  const labeller = new Labeller(model);
  // Of two regions with the same bytes the later is the inner, so views come first.
  labeller.views(named);
  if (named) model.gltf.accessors?.forEach((accessor, i) => labeller.accessor(accessor, i));
  model.gltf.images?.forEach((_, i) => labeller.image(i));
  return labeller.regions;
}
