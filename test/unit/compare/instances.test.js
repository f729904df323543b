import { expect, test } from 'vitest';
import { diff } from '../../fixtures/compare.js';
import { GltfBuilder } from '../../fixtures/gltf.js';

const COPIES = 50;
const TETRAHEDRON = [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1];

/**
 * A row of tetrahedra, 10 m apart, on a node of this name. They are stored `reach` metres along X from their origin, as
 * a quantizer leaves them. Each is turned about that origin by `turn` radians, and raised by `lift` metres.
 */
function crowd(name, { reach = 0, turn = 0, lift = 0 } = {}) {
  const builder = new GltfBuilder();
  const each = (type, row) =>
    builder.accessor(Float32Array.from(Array.from({ length: COPIES }, (_, i) => row(i)).flat()), type);
  const attributes = {
    TRANSLATION: each('VEC3', (i) => [-reach, lift, 10 * i]),
    ROTATION: each('VEC4', () => [0, 0, Math.sin(turn / 2), Math.cos(turn / 2)]),
  };
  const POSITION = builder.positions(TETRAHEDRON.map((value, i) => (i % 3 ? value : value + reach)));
  const indices = builder.accessor(Uint16Array.of(1, 0, 2, 3, 0, 1, 2, 0, 3, 3, 1, 2), 'SCALAR');
  builder.draw(
    { attributes: { POSITION }, indices },
    { name, extensions: { EXT_mesh_gpu_instancing: { attributes } } },
  );
  builder.json.extensionsUsed = ['EXT_mesh_gpu_instancing'];
  return builder;
}

// A quaternion in 12 bits is off by up to 0.0012 radians, which at 20 m is 24 mm.
test.each([
  [0.001, 'same'],
  [0.003, 'different'],
])('instances that turn by %s radians about a far origin look %s', async (turn, look) => {
  const { aspects } = await diff(crowd('Trees'), crowd('', { reach: 20, turn }), 'lossy');
  expect(aspects.look).toBe(look);
});

test('a crowd that is nudged is reported as moved, and its mesh as unchanged', async () => {
  const { changes } = await diff(crowd('Trees'), crowd('', { lift: 0.02 }), 'lossy');
  const seen = changes.filter(({ aspect }) => aspect === 'look');
  expect(seen).toMatchObject([{ subject: 'node' }]);
  expect(seen[0].details[0]).toMatchObject({ property: 'instance transforms', max: expect.closeTo(0.02, 6) });
});
