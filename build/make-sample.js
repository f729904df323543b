/** Writes assets/orrery.glb, the sample that the welcome page offers. Run it with `node build/make-sample.js`. */
import { fileURLToPath } from 'node:url';
import { Document, NodeIO, TextureInfo } from '@gltf-transform/core';
import { dedup } from '@gltf-transform/functions';
import { PNG } from 'pngjs';
import * as THREE from 'three';
import { ImprovedNoise } from 'three/addons/math/ImprovedNoise.js';

const SECONDS = 12;
const document = new Document();
const buffer = document.createBuffer();
const animation = document.createAnimation('Orbit');
const perlin = new ImprovedNoise();

/** @type {(type: string, values: Float32Array | Uint16Array) => import('@gltf-transform/core').Accessor} */
const accessor = (type, values) => document.createAccessor('', buffer).setType(type).setArray(values);

/** @type {(point: THREE.Vector3, scale: number) => number} */
const noise = ({ x, y, z }, scale) =>
  [1, 2, 4, 8, 16].reduce((sum, k) => sum + perlin.noise(x * scale * k + 7, y * scale * k + 3, z * scale * k) / k, 0);

/**
 * An equirectangular map of a sphere.
 * @param {string} name
 * @param {number} width
 * @param {(point: THREE.Vector3) => number} colorAt As 0xRRGGBB.
 */
function sphereTexture(name, width, colorAt) {
  const png = new PNG({ width, height: width / 2 });
  for (let i = 0; i < png.width * png.height; i++) {
    const [u, v] = [(i % width) / width, Math.floor(i / width) / png.height];
    const point = new THREE.Vector3().setFromSphericalCoords(1, v * Math.PI, u * 2 * Math.PI);
    png.data.writeUInt32BE(colorAt(point) * 256 + 255, i * 4);
  }
  return document
    .createTexture(name)
    .setMimeType('image/png')
    .setImage(PNG.sync.write(png, { colorType: 2, filterType: 0, deflateStrategy: 0 }));
}

/** @type {(name: string, color: number, metallic: number, roughness: number) => import('@gltf-transform/core').Material} */
const material = (name, color, metallic, roughness) =>
  document
    .createMaterial(name)
    .setBaseColorFactor([...new THREE.Color(color).toArray(), 1])
    .setMetallicFactor(metallic)
    .setRoughnessFactor(roughness);

/** @type {(name: string, geometry: THREE.BufferGeometry, surface: import('@gltf-transform/core').Material) => import('@gltf-transform/core').Node} */
function part(name, geometry, surface) {
  geometry.normalizeNormals();
  const { position, normal, uv } = geometry.attributes;
  const primitive = document
    .createPrimitive()
    .setMaterial(surface)
    .setIndices(accessor('SCALAR', geometry.index.array))
    .setAttribute('POSITION', accessor('VEC3', position.array))
    .setAttribute('NORMAL', accessor('VEC3', normal.array));
  if (surface.getBaseColorTexture()) {
    // glTF counts v from the top, and three from the bottom.
    primitive.setAttribute(
      'TEXCOORD_0',
      accessor(
        'VEC2',
        uv.array.map((value, i) => (i % 2 ? 1 - value : value)),
      ),
    );
  }
  return document.createNode(name).setMesh(document.createMesh(name).addPrimitive(primitive));
}

/** @type {(name: string, ...children: import('@gltf-transform/core').Node[]) => import('@gltf-transform/core').Node} */
const group = (name, ...children) => children.reduce((node, child) => node.addChild(child), document.createNode(name));

/** @type {(x: number, y: number, z: number) => number[]} */
const rotation = (x, y, z) => new THREE.Quaternion().setFromEuler(new THREE.Euler(x, y, z)).toArray();

/** @type {(turns: number, node: import('@gltf-transform/core').Node) => import('@gltf-transform/core').Node} */
function spinning(turns, node) {
  const phases = Array.from({ length: 25 }, (_, i) => i / 24);
  const sampler = document
    .createAnimationSampler()
    .setInput(
      accessor(
        'SCALAR',
        Float32Array.from(phases, (phase) => phase * SECONDS),
      ),
    )
    .setOutput(
      accessor('VEC4', Float32Array.from(phases.flatMap((phase) => rotation(0, phase * turns * 2 * Math.PI, 0)))),
    );
  const channel = document.createAnimationChannel().setTargetNode(node).setTargetPath('rotation').setSampler(sampler);
  animation.addSampler(sampler).addChannel(channel);
  return node;
}

/** Height above the sea, and the colour up to that height. */
const RELIEF = [
  [-0.2, 0x123f7c],
  [-0.04, 0x1a5a9e],
  [0.03, 0x2b7fbd],
  [0.07, 0x58b4d1],
  [0.1, 0xe3d39a],
  [0.24, 0x6aa852],
  [0.38, 0x3f8745],
  [0.5, 0x8c8455],
  [Infinity, 0xd9d6c8],
];
/** @type {(point: THREE.Vector3) => number} */
const land = (point) =>
  Math.abs(point.y) + 0.15 * noise(point, 3) > 0.92 ? 0xf2f6fa : RELIEF.find(([top]) => noise(point, 1.4) < top)[1];

const brass = material('Brass', 0xf0c070, 0.95, 0.3);
const enamel = material('Enamel', 0x1d2c4d, 0, 0.35);
const world = material('Planet', 0xffffff, 0, 0.55).setBaseColorTexture(sphereTexture('Planet map', 1024, land));
const rock = material('Moon', 0xffffff, 0, 0.9).setBaseColorTexture(
  sphereTexture('Moon map', 256, (point) => 0x010101 * (180 + 16 * Math.round(3.5 * noise(point, 2)))),
);

/** @type {(radius: number, thickness: number, arc?: number) => THREE.BufferGeometry} */
const ring = (radius, thickness, arc) => new THREE.TorusGeometry(radius, thickness, 10, 72, arc);
/** @type {(...profile: [radius: number, height: number][]) => THREE.BufferGeometry} */
const turned = (...profile) =>
  new THREE.LatheGeometry(
    profile.map((point) => new THREE.Vector2(...point)),
    48,
  );

const moon = part('Moon', new THREE.SphereGeometry(0.028, 24, 16), rock).setTranslation([0.19, 0, 0.125]);
const globe = group(
  'Globe',
  spinning(1, part('Planet', new THREE.SphereGeometry(0.125, 48, 32), world)),
  part('Axis', new THREE.CylinderGeometry(0.004, 0.004, 0.33, 12), brass),
  part('Meridian', ring(0.15, 0.006), brass),
  part('Moon track', ring(0.2275, 0.003).rotateX(Math.PI / 2), brass),
  spinning(2, group('Moon orbit', moon)),
);
const orrery = group(
  'Orrery',
  part('Base', new THREE.CylinderGeometry(0.105, 0.115, 0.024, 48).translate(0, 0.012, 0), enamel),
  part(
    'Stem',
    turned(
      [0.08, 0.024],
      [0.078, 0.03],
      [0.04, 0.038],
      [0.018, 0.052],
      [0.01, 0.075],
      [0.011, 0.09],
      [0.019, 0.1],
      [0.011, 0.11],
      [0.007, 0.13],
    ),
    brass,
  ),
  globe.setTranslation([0, 0.28, 0]).setRotation(rotation(0, 0, -0.41)),
);

document.getRoot().setDefaultScene(document.createScene('Orrery').addChild(orrery));
document.getRoot().getAsset().copyright = 'GLB Scope sample, MIT licence';
for (const surface of [world, rock]) {
  surface
    .getBaseColorTextureInfo()
    .setMagFilter(TextureInfo.MagFilter.LINEAR)
    .setMinFilter(TextureInfo.MinFilter.LINEAR_MIPMAP_LINEAR);
}
await document.transform(dedup());
await new NodeIO().write(fileURLToPath(new URL('../assets/orrery.glb', import.meta.url)), document);
