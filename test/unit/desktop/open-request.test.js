import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { parseOpenRequest } from '../../../electron/open-request';
import { glbscope } from '../../fixtures/cli.js';
import { tempFile } from '../../fixtures/gltf.js';

const cwd = resolve('/models');

test('paths are resolved as they are written, and URLs are decoded', () => {
  const odd = resolve(cwd, '木 #1 %20.glb');
  const args = ['--no-sandbox', '木 #1 %20.glb', pathToFileURL(odd).href, '../up.glb', '', '--', '--compare'];
  expect(parseOpenRequest(args, cwd)).toEqual({
    paths: [odd, odd, resolve('/up.glb'), resolve(cwd, '--compare')],
    compare: false,
  });
});

test('--compare may stand anywhere', () => {
  expect(parseOpenRequest(['a.glb', '--compare', 'b.glb'], cwd)).toEqual({
    paths: [resolve(cwd, 'a.glb'), resolve(cwd, 'b.glb')],
    compare: true,
  });
});

test.each([
  [['valdate', 'a.glb'], 'no file or command valdate'],
  [['--bogus'], 'no option --bogus'],
  [['--compare', tempFile('only.glb', '')], 'needs two files'],
])('%j is answered in one line, with no window', (args, words) => {
  const { status, stderr } = glbscope(...args);
  expect(status).toBe(2);
  expect(stderr.trimEnd().split('\n')).toEqual([expect.stringContaining(words)]);
});
