import { describe, expect, it } from 'vitest';
import { tempFile } from '../../fixtures/gltf';
import { crashesOf } from './exercise';
import { chooser } from './mutate';
import { READERS } from './seeds';

/** For a long run: `GLBSCOPE_FUZZ_RUNS=5000 GLBSCOPE_FUZZ_SEED=1000 npx vitest run fuzz`. */
const RUNS = Number(process.env.GLBSCOPE_FUZZ_RUNS ?? 40);
const FIRST_SEED = Number(process.env.GLBSCOPE_FUZZ_SEED ?? 0);

describe('mutated files crash nothing in', () => {
  it.each(Object.keys(READERS))('%s', { timeout: 120_000 + RUNS * 1000 }, async (reader) => {
    const crashes = new Map();
    for (let seed = FIRST_SEED; seed < FIRST_SEED + RUNS; seed++) {
      const choose = chooser(seed);
      const [name, bytes] = READERS[reader](choose);
      // A run that hangs leaves its input as the newest of these files.
      for (const crash of await crashesOf(tempFile(`${reader}/${seed % 64}-${name}`, bytes), choose)) {
        crashes.set(crash.replace(/^.*?: |\d+/g, '').slice(0, 200), `seed ${seed}, ${crash}`);
      }
    }
    expect([...crashes.values()]).toEqual([]);
  });
});
