import { defineConfig } from '@playwright/test';

export default defineConfig({
  projects: [
    { name: 'app', testDir: 'test/app' },
    { name: 'package', testDir: 'test/shipping', testMatch: 'package.spec.js' },
    { name: 'memory', testDir: 'test/shipping', testMatch: 'memory.spec.js', timeout: 900_000 },
    { name: 'install', testDir: 'test/shipping', testMatch: 'install.spec.js', timeout: 600_000 },
  ],
  globalSetup: './test/app/display.js',
  // Software WebGL takes every core that it can get.
  workers: 1,
  timeout: 90_000,
  expect: { timeout: 30_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
});
