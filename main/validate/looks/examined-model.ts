import { raise, type Finding, type Rule } from '../../asset/finding';
import { extension, type Gltf, type Material, type Primitive } from '../../gltf/types';
import { ELEMENT_SIZES, objectLabel } from '../../gltf/terms';
import { descendants, sceneRoots, worldMatrices } from '../../gltf/hierarchy';
import { lazy } from '../../common/lazy';
import type { Scene } from '../../asset/scene';
import type { Table } from '../../asset/table';
import type { GltfAsset } from '../../formats/gltf/asset';
import type { Check, CheckContext } from '../check';
import { ImageSurvey } from './image-survey';

/** A primitive, with where it is. */
export class MeshPrimitive {
  constructor(
    private readonly scene: Scene,
    readonly mesh: number,
    readonly index: number,
    readonly json: Primitive,
  ) {}

  get gltf(): Gltf {
    return this.scene.gltf;
  }

  get pointer(): string {
    return `/meshes/${this.mesh}/primitives/${this.index}`;
  }

  get label(): string {
    const mesh = this.gltf.meshes?.[this.mesh];
    const name = objectLabel('mesh', this.mesh, mesh);
    return mesh?.primitives.length === 1 ? name : `primitive ${this.index} of ${name}`;
  }

  get material(): Material | undefined {
    return this.gltf.materials?.[this.json.material ?? -1];
  }

  get indices(): Table | undefined {
    return this.json.indices === undefined ? undefined : this.scene.table(this.json.indices);
  }

  /** Nothing, unless it is there with at least `columns` values a vertex. */
  attribute(name: string, columns: number): Table | undefined {
    const accessor = this.json.attributes[name];
    const stored = this.gltf.accessors?.[accessor ?? -1];
    if (accessor === undefined || !stored || ELEMENT_SIZES[stored.type] < columns) return undefined;
    // With no view it reads as zeros, but an extension that we cannot decode may hold the real values.
    const { extensions } = this.json;
    const isOpaque = stored.bufferView === undefined && extensions && !extensions.KHR_draco_mesh_compression;
    return isOpaque ? undefined : this.scene.table(accessor);
  }
}

export interface UsedMaterial {
  material: Material;
  pointer: string;
  label: string;
  primitives: MeshPrimitive[];
}

/** What the checks of one asset have in common, each worked out once. */
export class ExaminedModel {
  readonly gltf: Gltf;
  readonly images: ImageSurvey;

  constructor(
    readonly asset: GltfAsset,
    readonly scene: Scene,
  ) {
    this.gltf = scene.gltf;
    this.images = new ImageSurvey(scene);
  }

  /** In a tile, map coordinates and `_BATCHID` are as they should be. */
  get isInTile(): boolean {
    return this.asset.container.start > 0;
  }

  readonly primitives = lazy(() =>
    (this.gltf.meshes ?? []).flatMap(({ primitives }, mesh) =>
      primitives.map((primitive, index) => new MeshPrimitive(this.scene, mesh, index, primitive)),
    ),
  );

  /** The nodes of the default scene, parents first. */
  readonly shownNodes = lazy(() => descendants(this.gltf, sceneRoots(this.gltf)));

  readonly worldMatrices = lazy(() => worldMatrices(this.gltf));

  /** Those that a primitive uses, by default or in a variant. */
  readonly materials = lazy((): UsedMaterial[] => {
    const users = (this.gltf.materials ?? []).map(() => new Set<MeshPrimitive>());
    for (const primitive of this.primitives()) {
      const variants = extension(primitive.json, 'KHR_materials_variants')?.mappings ?? [];
      for (const { material } of [primitive.json, ...variants]) users[material ?? -1]?.add(primitive);
    }
    return (this.gltf.materials ?? [])
      .map((material, index) => ({
        material,
        pointer: `/materials/${index}`,
        label: objectLabel('material', index, material),
        primitives: [...(users[index] ?? [])],
      }))
      .filter(({ primitives }) => primitives.length > 0);
  });

  /** The pointers of values that an animation sets. Their stored values say little about how the model looks. */
  readonly animatedPointers = lazy(() => {
    const targets = (this.gltf.animations ?? []).flatMap(({ channels }) => channels.map(({ target }) => target));
    return new Set(
      targets.map(
        (target) => extension(target, 'KHR_animation_pointer')?.pointer ?? `/nodes/${target.node}/${target.path}`,
      ),
    );
  });
}

/** Reports a rule at a pointer into the Scene. */
export type ReportAt = (rule: Rule, pointer: string, message: string, rest?: Partial<Finding>) => void;

const examined = new WeakMap<GltfAsset, ExaminedModel>();

/** The same for every check of one asset. */
export async function examine(asset: GltfAsset): Promise<ExaminedModel> {
  const model = examined.get(asset) ?? new ExaminedModel(asset, await asset.scene());
  examined.set(asset, model);
  return model;
}

export function lookCheck(
  name: string,
  rules: readonly Rule[],
  run: (model: ExaminedModel, report: ReportAt, context: CheckContext) => Promise<void> | void,
): Check<'gltf'> {
  return {
    name,
    formats: ['gltf'],
    rules,
    async run(context) {
      const { asset, report } = context;
      const model = await examine(asset);
      const reportAt: ReportAt = (rule, pointer, message, rest) => {
        const address = model.scene.source(pointer);
        const place = address.kind === 'json' ? { pointer: address.pointer, doc: address.doc } : { address };
        report(raise(rule, message.charAt(0).toUpperCase() + message.slice(1), { ...place, ...rest }));
      };
      await run(model, reportAt, context);
    },
  };
}

export function percent(share: number): string {
  return share > 0 && share < 0.005 ? 'under 1%' : `${Math.round(share * 100)}%`;
}

export const NOT_EXAMINED: Rule = {
  code: 'LOOK_NOT_EXAMINED',
  severity: 3,
  title: 'Some meshes or images were left out of the search for causes of a wrong look',
  effect: 'A cause that lies only in those is not reported. The rules of the specification are checked on all data.',
  remedy: 'To have a part examined in full, export it by itself.',
  unchecked: 'the look of some meshes or images',
};
