import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { BUDGETS } from '../../../renderer/preview/model/budget';
import { probeGpu } from '../../../renderer/preview/stage/gpu';

/** A browser that refuses this many contexts, and then gives one in software. */
function refuse(times) {
  const context = { getExtension: () => null, getParameter: () => 'SwiftShader' };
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

test('a computer without WebGL is told so', async () => {
  refuse(Infinity);
  await Promise.all([expect(probeGpu()).rejects.toThrow('WebGL 2 is not available'), vi.runAllTimersAsync()]);
});
