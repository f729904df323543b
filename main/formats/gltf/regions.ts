import { jsonAddress } from '../../asset/address';
import type { Accessor } from '../../asset/gltf';
import { meshoptOf } from '../../asset/gltf-terms';
import type { DataKind, Region } from '../../asset/part';
import { gapsBetween } from '../../asset/region-index';
import type { Span } from './container';
import { imageName } from './images';
import { elementSize } from './layout';
import { visitLinks } from './links';
import type { GltfModel } from './model';
import { isPlace, type Found } from './storage';
import { useKind, useLabel } from './uses';

/** Up to three bytes that nothing refers to are there for alignment. */
export function gapRegion(gap: Span): Region {
  return {
    ...gap,
    ...(gap.length < 4
      ? { kind: 'padding', label: 'padding' }
      : { kind: 'unreferenced', label: 'bytes that nothing refers to' }),
  };
}

/** Labels the data of buffers and images, by the id of the Store that holds it. */
class DataRegions {
  readonly byStore = new Map<string, Region[]>();
  /** What each view holds, by the first thing found in it. */
  private readonly viewKinds: (DataKind | undefined)[] = [];

  constructor(private readonly model: GltfModel) {
    const { gltf, json, storage } = model;
    const inner: [Found, Region][] = [];
    for (const view of model.draco.views.keys()) this.viewKinds[view] = 'compressed';
    gltf.accessors?.forEach((accessor, i) => inner.push(...this.accessor(accessor, i)));
    gltf.images?.forEach(({ bufferView }, i) => {
      if (bufferView !== undefined) this.viewKinds[bufferView] = 'image';
      const found = storage.image(i);
      if (isPlace(found))
        inner.push([
          found,
          {
            start: found.start,
            length: found.length,
            kind: 'image',
            label: `images[${i}]: ${imageName(model, i)}`,
            address: jsonAddress(`/images/${i}`),
          },
        ]);
    });
    // Only views that hold no accessor or image need the slower search of the whole document.
    if (gltf.bufferViews?.some((_, view) => !this.viewKinds[view])) {
      visitLinks(json, '/bufferViews', (view, path) => {
        this.viewKinds[view] ??= path.includes('EXT_structural_metadata') ? 'metadata' : 'other';
      });
    }
    gltf.bufferViews?.forEach((_, view) => this.view(view));
    this.gaps();
    // Of two regions with the same bytes the later is the inner, so these follow their views.
    for (const [found, region] of inner) this.add(found, region);
  }

  private add(found: Found, region: Region): void {
    if (isPlace(found) && !this.byStore.get(found.store.id)?.push(region)) this.byStore.set(found.store.id, [region]);
  }

  private view(view: number): void {
    const { gltf, storage } = this.model;
    const kind = this.viewKinds[view] ?? 'unreferenced';
    const label = (found: Found, kind: DataKind, note: string): void => {
      if (isPlace(found))
        this.add(found, {
          start: found.start,
          length: found.length,
          kind,
          label: `bufferViews[${view}]${note}`,
          address: jsonAddress(`/bufferViews/${view}`),
        });
    };
    label(
      storage.view(view),
      kind,
      kind === 'compressed' ? ': Draco stream' : kind === 'unreferenced' ? ', which nothing refers to' : '',
    );
    if (!meshoptOf(gltf.bufferViews?.[view])) return;
    label(storage.stream(view), kind === 'unreferenced' ? kind : 'compressed', `: meshopt stream of ${kind}`);
    label(storage.plain(view), kind, ': fallback for viewers without meshopt');
  }

  private gaps(): void {
    for (const buffer of this.model.storage.buffers.filter(isPlace)) {
      for (const gap of gapsBetween(this.byStore.get(buffer.store.id) ?? [], buffer)) this.add(buffer, gapRegion(gap));
    }
  }

  private accessor(accessor: Accessor, index: number): [Found, Region][] {
    const { gltf, storage } = this.model;
    const use = this.model.uses()[index]?.[0];
    const pointer = `/accessors/${index}`;
    const kind = use || this.model.referrers(pointer).length ? useKind(use) : 'unreferenced';
    const label = `accessors[${index}]${use ? `: ${useLabel(gltf, use)}` : ''}`;
    const size = elementSize(accessor);

    const rows = (
      at: { bufferView?: number; byteOffset?: number },
      count: number,
      size: number,
      note = '',
      step = size,
    ): [Found, Region][] => {
      if (at.bufferView === undefined) return [];
      if ((this.viewKinds[at.bufferView] ?? 'unreferenced') === 'unreferenced') this.viewKinds[at.bufferView] = kind;
      const found = storage.view(at.bufferView);
      if (!isPlace(found)) return [];
      const offset = at.byteOffset ?? 0;
      const length = Math.min((count - 1) * step + size, found.length - offset);
      const stride = step > size ? { step, size } : undefined;
      return length > 0
        ? [
            [
              found,
              { start: found.start + offset, length, kind, label: label + note, address: jsonAddress(pointer), stride },
            ],
          ]
        : [];
    };

    const base = rows(
      accessor,
      accessor.count,
      size,
      '',
      gltf.bufferViews?.[accessor.bufferView ?? -1]?.byteStride || size,
    );
    if (!accessor.sparse) return base;
    const { count, indices, values } = accessor.sparse;
    const indexSize = elementSize({ type: 'SCALAR', componentType: indices.componentType });
    return [
      ...base,
      ...rows(indices, count, indexSize, ', sparse indices'),
      ...rows(values, count, size, ', sparse values'),
    ];
  }
}

export function dataRegions(model: GltfModel): ReadonlyMap<string, Region[]> {
  return new DataRegions(model).byStore;
}
