import { LineSegments, Mesh, Points, type BufferGeometry, type Material, type Object3D } from 'three';
import type { Arity } from '../model/topology';

export function drawable(arity: Arity, geometry: BufferGeometry, material: Material): Object3D {
  if (arity === 3) return new Mesh(geometry, material);
  return arity === 2 ? new LineSegments(geometry, material) : new Points(geometry, material);
}
