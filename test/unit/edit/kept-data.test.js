/** After an edit that leaves the data alone, the preview and the validation use again what they had made of it. */
import { expect, test } from 'vitest';
import { openEdited } from '../../../main/edit/open-edited';
import { Revisions } from '../../../main/host/revisions';
import { validate } from '../../../main/validate/validate';
import { BUDGETS } from '../../../renderer/preview/model/budget';
import { Model } from '../../../renderer/preview/model/model';
import { GltfBuilder, tempFile } from '../../fixtures/gltf.js';
import { pngOf } from '../../fixtures/images.js';
import { worldVertex } from '../../fixtures/preview-model.js';

let files = 0;

/** A triangle that faces +Z, with a second set of positions, twice the size, in buffer view 1. */
function triangleFile(normal = [0, 0, 1]) {
  const builder = new GltfBuilder();
  const POSITION = builder.positions([0, 0, 0, 1, 0, 0, 0, 1, 0]);
  builder.positions([0, 0, 0, 2, 0, 0, 0, 2, 0]);
  const NORMAL = builder.accessor(Float32Array.from([...normal, ...normal, ...normal]), 'VEC3');
  const TEXCOORD_0 = builder.accessor(Float32Array.of(0, 0, 1, 0, 0, 1), 'VEC2');
  builder.add('textures', { source: builder.image(pngOf(1, 1, () => [128, 128, 255, 255])) });
  builder.draw({ attributes: { POSITION, NORMAL, TEXCOORD_0 }, material: builder.add('materials', {}) });
  return tempFile(`kept/${files++}.glb`, builder.glb());
}

const set = (pointer, value) => ({ label: pointer, changes: [{ pointer, value }] });

/** The preview's models of a file, as it is and then after each list of edits. */
async function modelsOf(path, ...revisions) {
  const host = new Revisions(path, {});
  const models = [];
  for (const edits of [undefined, ...revisions]) {
    if (edits) host.revise(edits);
    const model = await Model.open(host.current, {}, BUDGETS.gpu);
    if (models.length) model.inherit(models.at(-1));
    for await (const wave of model.load()) void wave;
    models.push(model);
  }
  return models;
}

test('a node that is moved has the shape that it had, in the new place', async () => {
  const [before, after] = await modelsOf(triangleFile(), [set('/nodes/0/translation', [0, 0, 5])]);
  expect(after.placements[0].shape).toBe(before.placements[0].shape);
  expect(worldVertex(after.placements[0], 1)).toEqual([1, 0, 5]);
});

test.each([
  ['/accessors/0/bufferView', 1],
  ['/bufferViews/0/byteOffset', 36],
  ['/meshes/0/primitives/0/attributes/POSITION', 1],
  ['/meshes/0', { primitives: [{ attributes: { POSITION: 1 } }] }],
])('after %s is set, and after that is undone, the vertices are read again', async (pointer, value) => {
  const models = await modelsOf(triangleFile(), [set(pointer, value)], []);
  expect(models.map(({ placements }) => worldVertex(placements[0], 1)[0])).toEqual([1, 2, 1]);
});

test('a material that gains a normal texture gives its primitive tangents', async () => {
  const models = await modelsOf(triangleFile(), [set('/materials/0/normalTexture', { index: 0 })]);
  expect(models.map(({ placements }) => 'TANGENT' in placements[0].shape.attributes)).toEqual([false, true]);
});

test('what the preview had to say of the data is said again', async () => {
  const [, after] = await modelsOf(triangleFile([0, 0, 0]), [set('/meshes/0/name', 'Sail')]);
  expect(after.supply.notes.list()).toEqual([expect.stringMatching(/Every normal of .*Sail.* is zero/)]);
});

test('a finding from the triangles stays, under a new name, and goes when they change', async () => {
  const path = triangleFile([0, 0, -1]);
  const host = new Revisions(path, {});
  const windingAfter = async (...edits) => {
    host.revise(edits);
    const { dataKey } = await host.current.sceneData();
    const { findings } = await validate(await openEdited(path, { edits }), { dataKey });
    return findings.find(({ code }) => code === 'LOOK_WINDING_OPPOSES_NORMALS')?.message;
  };
  expect(await windingAfter()).toContain('face away');
  expect(await windingAfter(set('/meshes/0/name', 'Sail'))).toContain('Sail');
  expect(await windingAfter(set('/meshes/0/primitives/0/attributes/NORMAL', undefined))).toBeUndefined();
});
