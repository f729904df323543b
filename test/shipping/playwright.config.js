import { defineConfig } from '@playwright/test';
import base from '../../playwright.config.js';

/** Slow tests of the app as users get it. Each has an npm script of its own. */
export default defineConfig({ ...base, testDir: '.', globalSetup: '../app/display.js', timeout: 600_000 });
