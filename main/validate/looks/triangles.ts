import { vec3 } from 'gl-matrix';
import type { Address } from '../../asset/address';
import type { Rule } from '../../asset/finding';
import type { Vec3 } from '../../math/box';
import { formatCount, formatVector } from '../../common/text';
import { declaredBounds } from '../../gltf/bounds';
import { outOf, SamplingPlan, trianglesOf } from './sample';
import { lookCheck, NOT_EXAMINED, type ReportAt, type ExaminedModel } from './examined-model';
import { TriangleTally, type MatchingTriangles } from './triangle-tally';

const WINDING: Rule = {
  code: 'LOOK_WINDING_OPPOSES_NORMALS',
  severity: 1,
  title: 'Triangles are wound against their normals',
  effect: 'The surface looks inside out: its near side is missing, or it is lit from behind.',
  remedy: 'Apply any negative scale, recalculate the faces to point outwards, and export again.',
  fix: 'Reverse the winding, or else draw both sides or drop the normals',
};

const ZERO_AREA: Rule = {
  code: 'LOOK_ZERO_AREA_TRIANGLES',
  severity: 2,
  title: 'Triangles have no area',
  effect: 'They draw nothing, and normals or tangents that are computed from them can leave black specks.',
  remedy: 'Merge vertices by distance and dissolve degenerate faces. If the mesh is quantized, use more bits.',
};

const HANDEDNESS: Rule = {
  code: 'LOOK_TANGENT_W_MIXED',
  severity: 1,
  title: 'The corners of a triangle disagree on the sign of tangent.w',
  effect: 'The normal map is lit wrongly across those triangles, which shows as a seam where UVs are mirrored.',
  remedy: 'Split the vertices along mirrored UV seams and generate MikkTSpace tangents, or export no tangents.',
};

const CULLED: Rule = {
  code: 'LOOK_BOUNDS_CULL_MESH',
  severity: 1,
  title: 'The declared bounds of a mesh leave out much of it',
  effect: 'Viewers trust the bounds, so the mesh vanishes at some camera angles and is framed and picked wrongly.',
  remedy: "Recompute the POSITION accessor's min and max after the last change to the vertices.",
};

function evidence(tally: TriangleTally, matches: MatchingTriangles): string {
  return `In ${tally.primitive.label}, ${outOf(matches.count, tally.sampled, tally.total, 'triangle')}`;
}

function firstOf({ primitive }: TriangleTally, matches: MatchingTriangles): Address {
  return { kind: 'geometry', mesh: primitive.mesh, primitive: primitive.index, triangle: matches.first };
}

function winding(tally: TriangleTally, report: ReportAt): void {
  const { primitive, opposed, agreeing } = tally;
  const share = opposed.count / (opposed.count + agreeing);
  if (!(share >= 0.2)) return;
  const found = `${evidence(tally, opposed)} face away from their normals.`;
  const address = firstOf(tally, opposed);
  const flatNormals = { label: 'Drop the normals', changes: [{ pointer: `${primitive.pointer}/attributes/NORMAL` }] };
  if (share < 0.8) {
    const { material } = primitive.json;
    const bothSides = {
      label: 'Draw both sides',
      changes: [{ pointer: `/materials/${material}/doubleSided`, value: true }],
    };
    report(WINDING, primitive.pointer, `${found} Those faces may be flipped.`, {
      severity: share < 0.45 ? 2 : 1,
      address,
      cure: primitive.material && !primitive.material.doubleSided ? bothSides : flatNormals,
    });
  } else if (tally.isClosed && tally.volume > 0) {
    report(
      WINDING,
      primitive.pointer,
      `${found} The faces point outwards, so it is probably the normals that are reversed.`,
      {
        effect: 'The surface is lit from behind, so it is dark where it should be bright.',
        remedy: 'Recalculate the normals, or export none.',
        address,
        cure: flatNormals,
      },
    );
  } else {
    report(WINDING, primitive.pointer, found, {
      address,
      cure: { label: 'Reverse the winding', changes: [], reversesWinding: true },
    });
  }
}

function zeroArea(tally: TriangleTally, report: ReportAt): void {
  const { primitive, zeroArea: matches, sampled } = tally;
  // A morph target can open a triangle that is closed at rest.
  if (matches.count === 0 || primitive.json.targets?.length) return;
  const all = matches.count === sampled;
  report(ZERO_AREA, primitive.pointer, `${evidence(tally, matches)} ${matches.count === 1 ? 'has' : 'have'} no area.`, {
    address: firstOf(tally, matches),
    ...(all ? { severity: 1, effect: 'The mesh is invisible.' } : matches.count < sampled / 100 && { severity: 3 }),
  });
}

function handedness(tally: TriangleTally, report: ReportAt): void {
  const { primitive, mixedHandedness: matches, sampled } = tally;
  if (matches.count === 0) return;
  const pointer = `${primitive.pointer}/attributes/TANGENT`;
  const shows = primitive.material?.normalTexture !== undefined;
  const found = `${evidence(tally, matches)} ${matches.count === 1 ? 'has' : 'have'} corners with tangent.w of both +1 and -1.`;
  report(HANDEDNESS, pointer, shows ? found : `${found} This will show once the material has a normal map.`, {
    severity: !shows ? 3 : matches.count < sampled / 4 ? 2 : 1,
    address: firstOf(tally, matches),
  });
}

function culled({ primitive, min, max, sampled, total }: TriangleTally, report: ReportAt, model: ExaminedModel): void {
  const position = primitive.json.attributes.POSITION;
  const declared = declaredBounds(model.gltf, position);
  if (!declared) return;
  const outside = Math.max(...vec3.sub([], declared.min, min), ...vec3.sub([], max, declared.max));
  const size = vec3.distance(min, max);
  if (!(size > 0 && outside > size / 10)) return;
  const range = (low: Vec3, high: Vec3): string => `${formatVector(low, 4)} to ${formatVector(high, 4)}`;
  report(
    CULLED,
    `/accessors/${position}`,
    `The bounds of ${primitive.label} are declared as ${range(declared.min, declared.max)}, but its ` +
      `${sampled < total ? 'sampled ' : ''}vertices reach from ${range(min, max)}.`,
  );
}

export const triangles = lookCheck(
  'triangles',
  [WINDING, ZERO_AREA, HANDEDNESS, CULLED, NOT_EXAMINED],
  async (model, report, { progress, dataKey }) => {
    const all = model.primitives();
    const plan = new SamplingPlan(all, trianglesOf);
    for (const [i, primitive] of plan.primitives.entries()) {
      progress(i / plan.primitives.length);
      if (trianglesOf(primitive) === 0) continue;
      // Data that cannot be read is for other checks to report.
      const tally = await TriangleTally.of(primitive, plan, dataKey).catch(() => undefined);
      if (tally) for (const check of [winding, zeroArea, handedness, culled]) check(tally, report, model);
    }
    if (plan.primitives.length < all.length) {
      const counts = `${formatCount(plan.primitives.length)} of the ${formatCount(all.length)}`;
      report(NOT_EXAMINED, '/meshes', `The triangles of ${counts} primitives, evenly spaced, were examined.`);
    }
  },
);
