import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium, expect } from '@playwright/test';

/** Joins an app that something else started with `--remote-debugging-port=0`. */
export async function attach(userData, timeout) {
  const portFile = join(userData, 'DevToolsActivePort');
  await expect.poll(() => existsSync(portFile) && readFileSync(portFile, 'utf8'), { timeout }).toMatch(/^\d+\n/);
  const browser = await chromium.connectOverCDP(`http://127.0.0.1:${parseInt(readFileSync(portFile, 'utf8'))}`);
  const [context] = browser.contexts();
  await expect.poll(() => context.pages()).toHaveLength(1);
  return { browser, page: context.pages()[0] };
}
