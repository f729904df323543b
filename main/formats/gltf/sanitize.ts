import type { Animation, Gltf } from '../../asset/gltf';
import { GLTF } from '../../asset/gltf-schema';
import { BROKEN_SAMPLER, IDLE_CHANNEL } from '../../asset/gltf-schema/nodes';
import { indexedArray, type Shape } from '../../asset/gltf-schema/shape';
import { memoize } from '../../asset/lazy';
import { isRecord, toPointer, valueAt } from '../../asset/pointer';

export interface SafeGltf {
  gltf: Gltf;
  /** Pointers to what was dropped or replaced. */
  repairs: string[];
}

const isCount = (value: unknown): value is number => Number.isSafeInteger(value) && (value as number) >= 0;

/** Walks the JSON beside its shape. It copies only what it must change, so a sound file is shared, not cloned. */
class Checker {
  readonly repairs: string[] = [];
  private readonly path: (string | number)[] = [];
  private readonly requiredFields = memoize((fields: ReadonlyMap<string, Shape>) =>
    [...fields].filter(([, field]) => field.required),
  );
  private readonly lengthOf = memoize((pointer: string) => {
    const array = valueAt(this.root, pointer);
    return Array.isArray(array) ? array.length : 0;
  });

  constructor(private readonly root: unknown) {}

  /** The value, a mended copy, or nothing if it is of no use. */
  check(shape: Shape, value: unknown): unknown {
    switch (shape.is) {
      case 'object':
      case 'map':
        return isRecord(value) ? this.checkRecord(shape, value) : undefined;
      case 'list':
        return Array.isArray(value) && value.length === (shape.length ?? value.length)
          ? this.checkList(shape.item, value)
          : undefined;
      case 'index':
        return isCount(value) && value < this.lengthOf(indexedArray(shape.into, this.path)) ? value : undefined;
      case 'count':
        return isCount(value) ? value : undefined;
      case 'number':
        return Number.isFinite(value) ? value : undefined;
      case 'enum':
        return shape.terms.has(value) ? value : undefined;
      case 'string':
      case 'boolean':
        return typeof value === shape.is ? value : undefined;
      default:
        return value;
    }
  }

  private checkMember(key: string | number, shape: Shape, value: unknown): unknown {
    this.path.push(key);
    const checked = this.check(shape, value);
    if (checked === undefined) this.repairs.push(toPointer(this.path));
    this.path.pop();
    return checked === undefined ? shape.standIn : checked;
  }

  private checkRecord(shape: Shape & { is: 'object' | 'map' }, value: Record<string, unknown>): unknown {
    let result = value;
    for (const key in value) {
      const field = shape.is === 'map' ? shape.item : shape.fields.get(key);
      const item = value[key];
      const checked = field ? this.checkMember(key, field, item) : item;
      if (checked === item) continue;
      if (result === value) result = { ...value };
      if (checked === undefined) delete result[key];
      else result[key] = checked;
    }
    if (shape.is === 'map') return result;
    for (const [key, field] of this.requiredFields(shape.fields)) {
      if (result[key] !== undefined) continue;
      if (field.standIn === undefined) return undefined;
      result = { ...result, [key]: this.checkMember(key, field, undefined) };
    }
    return result;
  }

  private checkList(item: Shape, value: unknown[]): unknown {
    // The numbers of a vector mean nothing once one is gone.
    if (item.is === 'number') return value.every(Number.isFinite) ? value : undefined;
    let result: unknown[] | undefined;
    for (let i = 0; i < value.length; i++) {
      const checked = this.checkMember(i, item, value[i]);
      if (checked !== value[i]) result ??= value.slice(0, i);
      if (checked !== undefined) result?.push(checked);
    }
    return result ?? value;
  }
}

/** Drops the links that give a node a second parent or close a cycle, and scene roots that have a parent there. */
function makeTrees(gltf: Gltf, repairs: string[]): Gltf {
  if (!gltf.nodes) return gltf;
  const hasParent = new Uint8Array(gltf.nodes.length);
  // Union-find: a link between two nodes of one tree would close a cycle.
  const trees = Int32Array.from(gltf.nodes.keys());
  const treeOf = (start: number): number => {
    let node = start;
    while (trees[node] !== node) node = trees[node] = trees[trees[node] ?? 0] ?? 0;
    return node;
  };
  const nodes = gltf.nodes.map((node, parent) => {
    const children = node.children?.filter((child, i) => {
      if (hasParent[child] || treeOf(child) === treeOf(parent)) return !repairs.push(`/nodes/${parent}/children/${i}`);
      hasParent[child] = 1;
      trees[treeOf(child)] = treeOf(parent);
      return true;
    });
    return children?.length === node.children?.length ? node : { ...node, children };
  });
  const scenes = gltf.scenes?.map((scene, index) => {
    const listed = new Set(scene.nodes);
    const roots = [...listed].filter((node) => !hasParent[node] || !listed.has(treeOf(node)));
    if (roots.length === (scene.nodes?.length ?? 0)) return scene;
    repairs.push(`/scenes/${index}/nodes`);
    return { ...scene, nodes: roots };
  });
  return { ...gltf, nodes, ...(scenes && { scenes }) };
}

/** A channel whose curve is broken is idled, so that the rest of its clip still plays. */
function idleBrokenChannels(animation: Animation): Animation {
  if (animation.samplers.length && !animation.samplers.includes(BROKEN_SAMPLER)) return animation;
  const sound = animation.samplers.find((sampler) => sampler !== BROKEN_SAMPLER);
  if (!sound) return { ...animation, channels: [], samplers: [] };
  return {
    ...animation,
    channels: animation.channels.map((channel) =>
      animation.samplers[channel.sampler] === BROKEN_SAMPLER ? IDLE_CHANNEL : channel,
    ),
    samplers: animation.samplers.map((sampler) => (sampler === BROKEN_SAMPLER ? sound : sampler)),
  };
}

/** The one boundary between untrusted JSON and typed glTF. */
export function sanitize(json: unknown): SafeGltf {
  const checker = new Checker(json);
  const gltf = makeTrees(checker.check(GLTF, isRecord(json) ? json : {}) as Gltf, checker.repairs);
  return {
    gltf: {
      ...gltf,
      ...(gltf.animations && { animations: gltf.animations.map(idleBrokenChannels) }),
      // The stand-in for a bad joint is node 0, which a file with no nodes lacks.
      ...(gltf.skins && !gltf.nodes?.length && { skins: gltf.skins.map((skin) => ({ ...skin, joints: [] })) }),
    },
    repairs: checker.repairs,
  };
}
