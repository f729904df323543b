import { both, other, SIDES, type Both } from '../../asset/both';
import type { Material } from '../../asset/gltf';
import { isRecord } from '../../asset/pointer';
import type { Context } from '../context';
import { diagonalOf, emptyBox, scaleOf } from '../geometry/space';
import type { MaterialUse } from './materials';

/**
 * A volume's thickness is in the units of its mesh, so quantizing scales it along with the positions. This gives the
 * materials with that undone.
 */
export function rescaleVolumes({ sides }: Context, uses: readonly MaterialUse[]): Both<Material[]> {
  const materials = both((side) => [...(sides[side].gltf.materials ?? [])]);
  for (const { materials: pair, draws, primitives } of uses) {
    const quantized = both(
      (side) => sides[side].gltf.accessors?.[primitives[side]?.attributes.POSITION ?? -1]?.componentType !== 5126,
    );
    const side = SIDES.findLast((candidate) => quantized[candidate]);
    const material = side === undefined ? undefined : sides[side].gltf.materials?.[pair[side]];
    const volume = material?.extensions?.KHR_materials_volume;
    if (side === undefined || !isRecord(volume) || typeof volume.thicknessFactor !== 'number') continue;
    const sizes = both((s) => diagonalOf(sides[s].meshes[draws[s].mesh]?.box ?? emptyBox()));
    const byBounds = sizes[other(side)] / sizes[side];
    // The nodes say it more exactly than the rounded bounds do, unless they were edited too.
    const byNodes = scaleOf(draws[side].world) / scaleOf(draws[other(side)].world);
    const factor = Math.abs(byNodes / byBounds - 1) < 0.01 ? byNodes : byBounds;
    const KHR_materials_volume = { ...volume, thicknessFactor: volume.thicknessFactor * (factor || 1) };
    materials[side][pair[side]] = { ...material, extensions: { ...material?.extensions, KHR_materials_volume } };
  }
  return materials;
}
