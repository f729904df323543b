import type { Edit } from '../asset/edit';

/** Values that no accessor's rows and no image's bytes depend on. Whatever is not listed is taken to change those. */
const APART_FROM_DATA = [
  /^\/(asset|animations|cameras|extras|materials|nodes|samplers|scene|scenes|skins|textures)(\/|$)/,
  /^\/meshes\/\d+\/(extras|name|weights|primitives\/\d+\/material)(\/|$)/,
  /^\/extensions\/(KHR_lights_punctual|KHR_materials_variants)(\/|$)/,
];

/** Whether every accessor and image, and the geometry of every primitive, is after the edit what it was before. */
export function leavesData({ changes, fix }: Edit): boolean {
  // A fix of the container has no changes to show for what it does.
  if (fix && !changes.length) return false;
  return changes.every((change) => 'pointer' in change && APART_FROM_DATA.some((part) => part.test(change.pointer)));
}
