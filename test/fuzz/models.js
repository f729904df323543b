import { NodeIO } from '@gltf-transform/core';
import { EXTMeshoptCompression, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import draco3d from 'draco3d';
import { MeshoptEncoder } from 'meshoptimizer';
import { Cube } from '../fixtures/cube';

/** A cube with a skin, a sparse morph target, an animation, instances and a matrix with padded columns. */
function richCube() {
  const cube = new Cube();
  const floats = (type, ...values) => cube.accessor(Float32Array.from(values), type);
  Object.assign(cube.primitive.attributes, {
    JOINTS_0: cube.accessor(new Uint8Array(32), 'VEC4'),
    WEIGHTS_0: cube.accessor(
      Uint8Array.from({ length: 32 }, (_, i) => (i % 4 ? 0 : 255)),
      'VEC4',
      { normalized: true },
    ),
    COLOR_0: cube.accessor(new Uint8Array(32).fill(200), 'VEC3', { normalized: true, count: 8 }, { byteStride: 4 }),
    TANGENT: cube.attribute(Array(8).fill([1, 0, 0, 1]).flat(), 'VEC4'),
  });
  const indices = { bufferView: cube.view(Uint16Array.of(1, 5)), componentType: 5123 };
  const sparse = { count: 2, indices, values: { bufferView: cube.view(new Float32Array(6).fill(1)) } };
  const target = { componentType: 5126, type: 'VEC3', count: 8, min: [0, 0, 0], max: [1, 1, 1], sparse };
  cube.primitive.targets = [{ POSITION: cube.add('accessors', target) }];
  cube.material.normalTexture = cube.texture(() => [128, 128, 255, 255]);
  cube.accessor(new Uint8Array(12), 'MAT3', { count: 1 });

  const joint = cube.add('nodes', { rotation: [0, 0, 0, 1] });
  cube.root({ children: [joint], scale: [1, 2, 1] });
  const inverseBindMatrices = floats('MAT4', 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1);
  cube.node.skin = cube.add('skins', { joints: [joint], inverseBindMatrices });
  const input = cube.accessor(Float32Array.of(0, 1), 'SCALAR', { min: [0], max: [1] });
  const samplers = [{ input, output: floats('VEC3', 0, 0, 0, 0, 1, 0) }];
  cube.add('animations', { samplers, channels: [{ sampler: 0, target: { node: joint, path: 'translation' } }] });
  const attributes = { TRANSLATION: floats('VEC3', 2, 0, 0, 4, 0, 0) };
  cube.root({ mesh: 0, extensions: { EXT_mesh_gpu_instancing: { attributes } } });
  cube.json.extensionsUsed = ['EXT_mesh_gpu_instancing'];
  return cube;
}

async function compressedCube(Extension) {
  await MeshoptEncoder.ready;
  const encoders = { 'draco3d.encoder': await draco3d.createEncoderModule(), 'meshopt.encoder': MeshoptEncoder };
  const io = new NodeIO().registerExtensions([Extension]).registerDependencies(encoders);
  const document = await io.readBinary(new Cube().glb());
  document.createExtension(Extension).setRequired(true);
  const bytes = Buffer.from(await io.writeBinary(document));
  const end = 20 + bytes.readUInt32LE(12);
  return { json: JSON.parse(bytes.subarray(20, end)), bin: bytes.subarray(end + 8) };
}

/** Each has `json` and `bin`. */
export const MODELS = [
  new Cube(),
  richCube(),
  await compressedCube(KHRDracoMeshCompression),
  await compressedCube(EXTMeshoptCompression),
];
