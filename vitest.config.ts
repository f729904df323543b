import { defineConfig } from 'vitest/config';

export default defineConfig({
  assetsInclude: ['**/*.wasm'],
  test: {
    include: ['test/{unit,corpus}/**/*.test.js'],
    globalSetup: 'test/fixtures/temp-root.js',
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
