import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { BUDGETS } from '../../../renderer/preview/model/budget';
import { probeGpu } from '../../../renderer/preview/stage/gpu';

/** A browser that refuses this many contexts, and then gives ones with these names, the last for ever. */
function refuse(times, names = ['SwiftShader']) {
  const context = { getExtension: () => null, getParameter: () => (names.length > 1 ? names.shift() : names[0]) };
  vi.stubGlobal(
    'OffscreenCanvas',
    class {
      getContext = () => (times-- > 0 ? null : context);
    },
  );
}

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers().unstubAllGlobals());

test('a GPU process that is restarting is waited for', async () => {
  refuse(2);
  const [gpu] = await Promise.all([probeGpu(), vi.runAllTimersAsync()]);
  expect(gpu.budget).toBe(BUDGETS.software);
});

test.each([
  [['', 'SwiftShader'], 'software'],
  [[null, 'NVIDIA GeForce'], 'gpu'],
  [[''], 'software'],
])('contexts with the names %j get the budget for %s', async (names, budget) => {
  refuse(0, names);
  const [gpu] = await Promise.all([probeGpu(), vi.runAllTimersAsync()]);
  expect(gpu.budget).toBe(BUDGETS[budget]);
});

test('a computer without WebGL is told so', async () => {
  refuse(Infinity);
  await Promise.all([expect(probeGpu()).rejects.toThrow('WebGL 2 is not available'), vi.runAllTimersAsync()]);
});
