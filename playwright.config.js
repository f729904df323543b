import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'test/app',
  globalSetup: './test/app/display.js',
  // Software WebGL takes every core that it can get.
  workers: 1,
  timeout: 90_000,
  expect: { timeout: 30_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
});
