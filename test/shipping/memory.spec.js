import { expect, test } from '@playwright/test';
import { launch } from '../app/launch.js';
import { tempFile } from '../fixtures/gltf.js';
import { triangles } from '../fixtures/triangles.js';

const FILES = 50;
/** Caches of code and shaders fill during the first files. */
const WARM_UP = 10;

test('memory is flat over opening and closing 50 files', async () => {
  // 3.6 MB of vertices, so that keeping each file anywhere would add 144 MB after the warm-up.
  const model = triangles(100_000).glb();
  const app = await launch();
  const devTools = await app.page.context().newCDPSession(app.page);

  async function measure() {
    await expect.poll(app.hosts).toEqual([]);
    await expect.poll(() => app.page.workers()).toEqual([]);
    await devTools.send('HeapProfiler.collectGarbage');
    const megabytes = await app.app.evaluate(({ app }) =>
      Object.fromEntries(
        app.getAppMetrics().map(({ type, memory }) => [type, Math.round(memory.workingSetSize / 1000)]),
      ),
    );
    const { usedSize } = await devTools.send('Runtime.getHeapUsage');
    const { nodes } = await devTools.send('Memory.getDOMCounters');
    return { ...megabytes, heap: Math.round(usedSize / 1e5) / 10, nodes };
  }

  try {
    const samples = {};
    for (let count = 1; count <= FILES; count++) {
      await app.open(tempFile(`memory/${count}.glb`, model), { mark: 'preview-shown' });
      await app.closeTabs();
      if (count % WARM_UP === 0) samples[count] = await measure();
    }
    console.table(samples);
    const growth = (name) => samples[FILES][name] - samples[WARM_UP][name];
    for (const process of ['Browser', 'Tab', 'GPU']) expect.soft(growth(process), process).toBeLessThan(50);
    expect.soft(growth('heap')).toBeLessThan(4);
    expect.soft(growth('nodes')).toBeLessThan(200);
    expect(app.errors).toEqual([]);
  } finally {
    await app.close();
  }
});
