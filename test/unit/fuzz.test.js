import { gzipSync } from 'node:zlib';
import { describe } from 'vitest';
import { bytesOf, glb, tempFile } from '../fixtures/gltf';
import { fuzz } from '../fuzz/exercise';
import { MODELS } from '../fuzz/models';
import { mutateBytes, mutateValue, some } from '../fuzz/mutate';

const plainModels = MODELS.slice(0, 2);

const TABLES = {
  features: { BATCH_LENGTH: 2, RTC_CENTER: { byteOffset: 0 } },
  batch: { name: ['a', 'b'], height: { byteOffset: 0, componentType: 'FLOAT', type: 'VEC2' } },
};

function b3dm({ features, batch }, model) {
  const text = (json = {}) => Buffer.from(JSON.stringify(json).padEnd(204));
  const sections = [text(features), Buffer.alloc(16), text(batch).subarray(0, 200), Buffer.alloc(16)];
  const body = Buffer.concat([...sections, model]);
  const lengths = Uint32Array.of(1, 28 + body.length, ...sections.map(({ length }) => length));
  return Buffer.concat([Buffer.from('b3dm'), bytesOf(lengths), body]);
}

describe('a mutated file', () => {
  fuzz('the GLB container', 30, (choose) => {
    const whole = choose.pick(plainModels).glb();
    return tempFile('fuzz.glb', some(mutateBytes, choose.below(8) ? whole : gzipSync(whole), choose));
  });

  fuzz('JSON recovery', 30, (choose) => {
    const text = choose.pick(plainModels).text(choose.below(2));
    return tempFile('fuzz.gltf', some(mutateBytes, Buffer.from(text), choose));
  });

  fuzz('accessors and the scene', 30, (choose) => {
    const { json, bin } = choose.pick(MODELS);
    const bytes = choose.below(4)
      ? glb(some(mutateValue, json, choose), bin)
      : glb(json, some(mutateBytes, bin, choose));
    return tempFile('fuzz.glb', bytes);
  });

  fuzz('b3dm', 15, (choose) => {
    const { json, bin } = structuredClone({ json: MODELS[0].json, bin: MODELS[0].bin });
    json.accessors.push({ bufferView: 1, componentType: 5121, type: 'SCALAR', count: 8 });
    json.meshes[0].primitives[0].attributes._BATCHID = json.accessors.length - 1;
    const bytes = choose.pick([
      () => some(mutateBytes, b3dm(TABLES, glb(json, bin)), choose),
      () => b3dm(some(mutateValue, TABLES, choose), glb(json, bin)),
      () => b3dm(TABLES, glb(some(mutateValue, json, choose), bin)),
    ])();
    return tempFile('fuzz.b3dm', bytes);
  });
});
