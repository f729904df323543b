import { awaitBoth, both, SIDES, type Both } from '../common/both';
import { messageOf } from '../common/text';
import { outlineOf, type Outline } from './geometry/outline';
import { sameGeometry, type Geometry } from './geometry/primitive';
import { unionOf } from './geometry/space';
import { sumOf } from './lists';
import { placeKey, type Side } from './side';
import { outlineUntouched } from './untouched';

/** Nothing for a primitive that is not there, draws nothing or cannot be read. */
async function drawable(side: Side, mesh: number, primitive: number): Promise<Geometry | undefined> {
  if (!side.gltf.meshes?.[mesh]?.primitives[primitive]) return undefined;
  try {
    const geometry = await side.geometry(mesh, primitive);
    return geometry.corners.length ? geometry : undefined;
  } catch (error) {
    side.unreadable.set(mesh, messageOf(error));
    return undefined;
  }
}

async function outlinesAt(sides: Both<Side>, mesh: number, primitive: number): Promise<Both<Outline | undefined>> {
  const [a, b] = await awaitBoth((side) => drawable(sides[side], mesh, primitive));
  const outline = a && outlineOf(a);
  return [outline, b && (a && sameGeometry(a, b) ? outline : outlineOf(b))];
}

/**
 * Reads every mesh once. The two sides are read in step, so that a primitive which is the same in both, and in the same
 * place of the file, gets one Outline and need never be read again.
 */
export async function outlineMeshes(sides: Both<Side>, onProgress: (fraction: number) => void): Promise<void> {
  const untouched = await outlineUntouched(sides, (fraction) => onProgress(fraction / 2));
  const meshes = Math.max(...sides.map(({ objects }) => objects.mesh.length));
  for (let mesh = 0; mesh < meshes; mesh++) {
    onProgress(0.5 + mesh / meshes / 2);
    const outlines: Both<Map<number, Outline>> = [new Map(), new Map()];
    const count = Math.max(...sides.map(({ gltf }) => gltf.meshes?.[mesh]?.primitives.length ?? 0));
    for (let primitive = 0; primitive < count; primitive++) {
      const shared = untouched.get(placeKey(mesh, primitive));
      const found = shared ? both(() => shared) : await outlinesAt(sides, mesh, primitive);
      found.forEach((outline, side) => outline && outlines[side]?.set(primitive, outline));
    }
    for (const side of SIDES) {
      if (mesh >= sides[side].objects.mesh.length) continue;
      const all = [...outlines[side].values()];
      const elements = sumOf(all, (outline) => outline.elements);
      sides[side].meshes.push({ box: unionOf(all), elements, primitives: outlines[side] });
    }
  }
}
