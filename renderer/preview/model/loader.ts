import type { Attributes, Gltf } from '../../../main/gltf/types';
import { IDENTITY } from '../../../main/math/matrix';
import { jointSets } from '../../../main/gltf/deform';
import {
  INSTANCE_TRANSFORMS,
  instanceAttributes,
  instanceCount,
  instanceMatrix,
  type InstanceTransforms,
} from '../../../main/gltf/instances';
import type { Order } from './budget';
import { deformable } from './deform';
import { KeptShapes } from './kept-shapes';
import type { Placement } from './placement';
import type { Shape } from './shape';
import { ShapeReader } from './shape-reader';
import { floatValues, type Supply, type Values } from './values';

const WAVE = { bytes: 16e6, orders: 8192 };

/** Splits orders into groups that are each quick to fetch. One that is cut short goes alone. */
function waves(orders: readonly Order[]): Order[][] {
  const result: Order[][] = [];
  let bytes = 0;
  for (const order of orders) {
    const wave = result.at(-1);
    const open = wave && bytes < WAVE.bytes && wave.length < WAVE.orders && order.share === 1 && wave[0]?.share === 1;
    if (open) wave.push(order);
    else result.push([order]);
    bytes = (open ? bytes : 0) + order.bytes;
  }
  return result;
}

/** Nothing when one of them could not be read, and so the copies have no known place. */
function transformsOf(attributes: Attributes, instances: Values<Float32Array>): InstanceTransforms | undefined {
  if (!Object.values(attributes).every((accessor) => instances.get(accessor))) return undefined;
  return Object.fromEntries(INSTANCE_TRANSFORMS.map((name) => [name, instances.get(attributes[name])]));
}

function place(supply: Supply, gltf: Gltf, instances: Values<Float32Array>, order: Order, stored: Shape): Placement[] {
  const { mesh, primitive, source, copies } = order;
  const { material } = source;
  const placements: Placement[] = [];
  for (const node of order.nodes) {
    if (placements.length >= copies) break;
    const skinned = gltf.nodes?.[node]?.skin !== undefined && jointSets(stored.attributes).length > 0;
    const rest = skinned || stored.targets.length ? stored : undefined;
    const shape = rest ? deformable(rest, skinned) : stored;
    const attributes = instanceAttributes(gltf.nodes?.[node]);
    const transforms = attributes && transformsOf(attributes, instances);
    if (attributes && !transforms) continue;
    const count = instanceCount(gltf.nodes?.[node], (accessor) => supply.data.rows[accessor]);
    for (let i = 0; i < count && placements.length < copies; i++) {
      const instance = transforms && i;
      const local = transforms && instanceMatrix(transforms, i);
      placements.push({ node, mesh, primitive, instance, material, shape, rest, local, matrix: IDENTITY, version: 0 });
    }
  }
  return placements;
}

/** Fetches orders a wave at a time, with the next wave on its way while one is built. Placements come unposed. */
export async function* loadPlacements(
  supply: Supply,
  gltf: Gltf,
  orders: readonly Order[],
  kept = new KeptShapes(gltf),
): AsyncGenerator<{ placements: Placement[]; fraction: number }> {
  const whole = new ShapeReader(supply, gltf);
  const instances = floatValues(supply);
  const most = orders.reduce((count, { copies }) => Math.max(count, copies), 0);

  async function fetch(wave: Order[] = []): Promise<ShapeReader> {
    const share = wave[0]?.share ?? 1;
    const reader = share < 1 ? new ShapeReader(supply, gltf, share) : whole;
    const transforms = wave
      .flatMap(({ nodes }) => nodes.map((node) => instanceAttributes(gltf.nodes?.[node])))
      .flatMap((attributes) => Object.values(attributes ?? {}))
      .map((accessor) => instances.fetch([accessor], Math.min(1, most / (supply.data.rows[accessor] ?? 1))));
    const unread = wave.filter((order) => !kept.get(order));
    await Promise.all([reader.fetch(unread.map(({ source }) => source)), ...transforms]);
    return reader;
  }

  const all = waves(orders);
  let next = fetch(all[0]);
  for (const [index, wave] of all.entries()) {
    const current = next;
    next = fetch(all[index + 1]);
    // If the host goes away, the wave that is awaited says so.
    next.catch(() => undefined);
    const reader = await current;
    const placements = wave.flatMap((order) => {
      const shape = kept.get(order) ?? reader.shape(order.mesh, order.source);
      if (shape) kept.keep(order, shape);
      return shape ? place(supply, gltf, instances, order, shape) : [];
    });
    yield { placements, fraction: (index + 1) / all.length };
  }
}
