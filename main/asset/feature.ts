import type { Address } from './address';

/** A thing with an identity of its own, such as a building. One that is stored in several pieces is listed once for each. */
export interface Feature {
  id: string;
  address: Address;
  /** By field name. A 64-bit integer is given as its digits. */
  attributes: Record<string, unknown>;
  /** x, y and z of each corner at the finest level of detail, in metres, in the world that `Scene.toWorld` leads to. */
  corners: Float64Array;
  /** How many corners make a point, a line or a triangle. */
  arity: 1 | 2 | 3;
}
