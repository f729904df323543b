import { existsSync, readFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { Settings } from '../../../electron/settings';
import { tempFile } from '../../fixtures/gltf.js';

test('values are saved with a version, beside those of a later release', () => {
  const path = tempFile('kept/settings.json', '\uFEFF{"version": 1, "future": true}');
  const settings = new Settings(path, vi.fn());
  settings.update({ theme: 'dark' });
  settings.flush();
  expect(JSON.parse(readFileSync(path, 'utf8'))).toMatchObject({ version: 1, theme: 'dark', future: true });
  expect(new Settings(path, vi.fn()).values.theme).toBe('dark');
});

test.each(['', '{"version": 1, "the', 'null', '{"version": 2}', '{"version": 1, "window": {"width": "wide"}}'])(
  'a file that holds %j is set aside whole',
  (text) => {
    const path = tempFile('damaged/settings.json', text);
    const report = vi.fn();
    const { values, setAside } = new Settings(path, report);
    expect(values).toMatchObject({ theme: 'system', window: { width: 1440, height: 900 }, recent: [] });
    expect(readFileSync(setAside, 'utf8')).toBe(text);
    expect(existsSync(path)).toBe(false);
    expect(report).toHaveBeenCalledOnce();
  },
);

test('a place that cannot be written is reported, and nothing is thrown', () => {
  const report = vi.fn();
  const settings = new Settings(`${tempFile('not-a-folder', '')}/settings.json`, report);
  report.mockClear();
  settings.update({ theme: 'light' });
  settings.flush();
  expect(report).toHaveBeenCalledOnce();
  expect(settings.values.theme).toBe('light');
});
