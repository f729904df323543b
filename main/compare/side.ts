import { LRUCache } from 'lru-cache';
import type { Address } from '../asset/address';
import type { Asset } from '../asset/asset';
import type { Scene } from '../asset/scene';
import { normalize, readNumbers } from '../asset/table';
import { checkLimit } from '../bytes/limits';
import { shapeAt } from '../gltf/schema';
import type { Shape } from '../gltf/schema/shape';
import { objectLabel } from '../gltf/terms';
import type { Gltf, Named } from '../gltf/types';
import { imageLabel } from '../gltf/use-words';
import { withLongIntegers } from '../json/long-integers';
import type { Bounds } from '../math/box';
import { COLLECTIONS, KINDS, objectsOf, type Kind } from './collections';
import type { Outline } from './geometry/outline';
import { readGeometry, type Attribute, type Geometry, type ReadAccessor } from './geometry/primitive';
import { sumOf } from './lists';

/** A scene of up to this much decoded geometry is read once. A larger one is read again rather than held. */
const CACHE_BYTES = 48 * 2 ** 20;
/** What a Geometry's objects take, besides its numbers. */
const OVERHEAD_BYTES = 1000;

export interface MeshOutline {
  box: Bounds;
  elements: number;
  /** By primitive, for those that can be read and that draw something. Two that are the same bit for bit may share one. */
  primitives: Map<number, Outline>;
}

export const placeKey = (mesh: number, primitive: number): string => `${mesh} ${primitive}`;

function bytesHeld({ corners, position, attributes, targets }: Geometry): number {
  const all = [position, ...[attributes, ...targets].flatMap((set) => [...set.values()])];
  return OVERHEAD_BYTES + corners.byteLength + sumOf(all, ({ values }) => values.byteLength);
}

/** Only numbers that the specification makes a measure can be noisy. In extras or an enum, 1000001 is not 1000002. */
export const isMeasure = (shape: Shape | undefined): boolean => shape?.is === 'number' && !shape.limits?.integer;

/** The glTF of a Scene, with every digit of the ids that a glTF file holds in its extras and extensions. */
export async function exactGltf(asset: Asset, { gltf }: Scene): Promise<Gltf> {
  if (asset.kind !== 'gltf') return gltf;
  return withLongIntegers(gltf, (await asset.document()).text, (pointer) => !isMeasure(shapeAt(pointer)));
}

/** One of the two Scenes, with its data at hand. */
export class Side {
  readonly objects: Record<Kind, Named[]>;
  readonly meshes: MeshOutline[] = [];
  /** By mesh: why some of it cannot be read. */
  readonly unreadable = new Map<number, string>();
  /** By pointer: a hash of the bytes of each image, and of data that only an extension refers to. */
  readonly digests = new Map<string, string>();
  /** Kinds whose names are not compared, since an optimiser took them all from one side. */
  readonly nameless = new Set<Kind>();

  private readonly held = new LRUCache<string, Geometry>({ maxSize: CACHE_BYTES, sizeCalculation: bytesHeld });
  /** Primitives often share accessors with their neighbours. */
  private readonly recent = new LRUCache<number, Promise<Attribute>>({ max: 16 });

  constructor(
    readonly asset: Asset,
    readonly scene: Scene,
    readonly view: string | undefined,
    readonly gltf: Gltf,
  ) {
    this.objects = Object.fromEntries(KINDS.map((kind) => [kind, objectsOf(gltf, kind)])) as Side['objects'];
  }

  readonly read: ReadAccessor = (accessor) => {
    let data = this.recent.get(accessor);
    if (!data) this.recent.set(accessor, (data = this.readAccessor(accessor)));
    return data;
  };

  /** Past the cache. The values may be a view of `scratch`. */
  async readAccessor(accessor: number, scratch?: Uint8Array): Promise<Attribute> {
    const table = this.scene.table(accessor);
    const { info } = table;
    checkLimit('array', info.rows * info.columns.length * 4);
    const step = info.type.startsWith('float') ? 0 : (normalize(Uint8Array.of(1), info)[0] ?? 1);
    return { accessor, size: info.columns.length, values: await readNumbers(table, 0, info.rows, scratch), step };
  }

  /** Rejects, naming the cause, when the primitive cannot be read. */
  async geometry(mesh: number, primitive: number): Promise<Geometry> {
    const key = placeKey(mesh, primitive);
    const known = this.held.get(key);
    if (known) return known;
    const source = this.gltf.meshes?.[mesh]?.primitives[primitive] ?? { attributes: {} };
    const geometry = await readGeometry(source, this.read);
    this.held.set(key, geometry);
    return geometry;
  }

  name(kind: Kind, index: number): string {
    return this.nameless.has(kind) ? '' : (this.objects[kind][index]?.name ?? '');
  }

  label(kind: Kind, index: number | undefined): string {
    if (index === undefined || index < 0) return 'none';
    const label = objectLabel(kind, index, this.objects[kind][index]);
    const image =
      kind === 'image' && this.objects.image[index] && !this.objects.image[index].name
        ? this.scene.image(index).info
        : undefined;
    return image?.uses.length ? `${label} (${imageLabel(image)})` : label;
  }

  address(kind: Kind, index: number): Address {
    return this.scene.source(`${COLLECTIONS[kind]}/${index}`);
  }
}
