import { memoize } from '../../../main/common/lazy';
import { tangentTexCoord } from '../../../main/gltf/texture-slots';
import type { Gltf } from '../../../main/gltf/types';
import type { Order } from './budget';
import type { Shape } from './shape';

/** The Shapes of a model that were read whole, so that after an edit which leaves its data alone they are not read again. */
export class KeptShapes {
  private readonly shapes = new Map<string, Shape>();
  private readonly tangentTexCoord = memoize((material: number) => tangentTexCoord(this.gltf.materials?.[material]));

  constructor(private readonly gltf: Gltf) {}

  /** Takes over those that these orders need from a model with the same data. */
  inherit(earlier: KeptShapes, orders: readonly Order[]): void {
    for (const order of orders) {
      const shape = earlier.shapes.get(this.keyOf(order));
      if (shape) this.keep(order, shape);
    }
  }

  get(order: Order): Shape | undefined {
    return order.share === 1 && this.shapes.size ? this.shapes.get(this.keyOf(order)) : undefined;
  }

  keep(order: Order, shape: Shape): void {
    if (order.share === 1) this.shapes.set(this.keyOf(order), shape);
  }

  /** A normal texture gives a Shape tangents, which is all that it has from its material. */
  private keyOf({ mesh, primitive, source }: Order): string {
    return `${mesh} ${primitive} ${this.tangentTexCoord(source.material ?? -1)}`;
  }
}
