import { appendFileSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { DiskWatch } from '../../../electron/reload/disk-watch';
import { looksUnfinished } from '../../../electron/reload/unfinished';
import { tempFile } from '../../fixtures/gltf.js';
import { triangles } from '../../fixtures/triangles.js';

const whole = triangles(2).glb();

async function watching(path, resources = [], patient = 1e6) {
  const events = [];
  const watch = new DiskWatch(path, (event) => events.push(event), { look: 2, quiet: 10, patient });
  onTestFinished(() => watch.stop());
  await watch.follow(resources);
  const until = (event) => vi.waitFor(() => expect(events.at(-1)).toBe(event), { timeout: 30_000, interval: 2 });
  return { watch, events, until };
}

/** Long enough for many looks. A slow machine only makes fewer of them. */
const manyLooks = () => new Promise((resolve) => setTimeout(resolve, 80));

test.each([
  ['a whole GLB', whole, false],
  ['half a GLB', whole.subarray(0, 200), true],
  ['a GLB whose length is still zero', Buffer.from(whole).fill(0, 8, 12), true],
  ['an empty file', '', true],
  ['closed JSON', '{"asset": {"version": "2.0"}}\r\n', false],
  ['open JSON', '\uFEFF{"asset": {"version": "2.', true],
])('%s looks unfinished: $2', async (_name, content, expected) => {
  expect(await looksUnfinished(tempFile('look.glb', content))).toBe(expected);
});

test('a pause in a write is not taken for its end', async () => {
  const path = tempFile('paused.glb', triangles(1).glb());
  const { watch, events, until } = await watching(path);
  writeFileSync(path, whole.subarray(0, 200));
  await until('changing');
  await manyLooks();
  expect(await watch.follow([])).toBeUndefined();
  appendFileSync(path, whole.subarray(200));
  await until('settled');
  expect(events).toEqual(['changing', 'settled']);
});

test('a file that stays cut short is shown in the end', async () => {
  const path = tempFile('cut.glb', whole);
  const { events, until } = await watching(path, [], 30);
  writeFileSync(path, whole.subarray(0, 200));
  await until('settled');
  expect(events).toEqual(['changing', 'settled']);
});

test('a folder that is removed and made again settles only once its resources are back', async () => {
  const resource = tempFile('export/data.bin', 'one');
  const path = tempFile('export/model.glb', whole);
  const { events, until } = await watching(path, [resource]);
  rmSync(dirname(path), { recursive: true });
  await until('missing');
  mkdirSync(dirname(path));
  writeFileSync(path, whole);
  await until('changing');
  await manyLooks();
  expect(events).not.toContain('settled');
  writeFileSync(resource, 'two');
  await until('settled');
});

test('a resource that was missing is noticed when it appears', async () => {
  const path = tempFile('late/model.glb', whole);
  const { events, until } = await watching(path, [`${dirname(path)}/textures/late.png`]);
  await manyLooks();
  expect(events).toEqual([]);
  tempFile('late/textures/late.png', 'png');
  await until('settled');
});

test('a resource written between opening and watching is not missed', async () => {
  const { watch, until } = await watching(tempFile('race/model.glb', whole));
  await manyLooks();
  const resource = tempFile('race/data.bin', 'new');
  await manyLooks();
  expect(await watch.follow([resource])).toBeUndefined();
  await until('settled');
});
