import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createHost } from '../../../main/host/host';
import { formatJson } from '../../../main/host/source/format';
import { glb, tempFile } from '../../fixtures/gltf.js';

const format = (text) => formatJson(Buffer.from(text), Infinity).text;
const hostOf = (name, json) => createHost(tempFile(name, glb(json)));

test('formatting changes no value', () => {
  const property = fc.property(fc.json({ stringUnit: 'binary' }), (text) => {
    expect(JSON.parse(format(text))).toEqual(JSON.parse(text));
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('numbers, escapes and duplicate keys stay as written', () => {
  expect(format('{"a":1.0,"a":[1E3,-0,12345678901234567890],"b":{},"c":[{"d":"\\u00e9\\\\"}]}').split('\n')).toEqual([
    '{',
    '  "a": 1.0,',
    '  "a": [1E3, -0, 12345678901234567890],',
    '  "b": {},',
    '  "c": [',
    '    {',
    '      "d": "\\u00e9\\\\"',
    '    }',
    '  ]',
    '}',
  ]);
});

test('a data URI is folded, and says how long it is', () => {
  const text = format(JSON.stringify({ uri: `data:image/png;base64,${'A'.repeat(2_000_000)}` }));
  expect(JSON.parse(text).uri).toMatch(/^data:image\/png;base64,A{1,60}… \(2 MB folded\)$/);
});

test('pointers lead to their text and back, past characters of several bytes', async () => {
  const host = hostOf('places.glb', { asset: { version: '2.0' }, nodes: [{ name: '輪🛞', children: [1, 2] }, {}, {}] });
  const excerpt = await host.sourceExcerpt('', '');
  const pointers = ['/nodes/0/name', '/nodes/0/children/1', '/nodes'];
  const spans = await host.sourceSpans(excerpt, pointers);
  expect(spans.map(({ start, end }) => excerpt.text.slice(start, end))).toEqual(['"name": "輪🛞"', '2', '"nodes": [']);
  const members = await Promise.all(spans.map((span) => host.sourceMembers(excerpt, span)));
  expect(members.map(([{ pointer }]) => pointer)).toEqual(pointers);
  expect(members[1][0].annotation.link).toEqual({ kind: 'json', pointer: '/nodes/2' });
});

test('of a huge document, the largest value round the selection that fits is shown', async () => {
  const nodes = Array.from({ length: 4000 }, (_, i) => ({ name: `n${i}`, extras: 'x'.repeat(1000) }));
  const host = hostOf('huge.glb', { asset: { version: '2.0' }, nodes, scenes: [{ nodes: [0] }] });
  expect(await host.sourceExcerpt('', '')).toMatchObject({ root: '', cut: true });
  expect(await host.sourceExcerpt('', '/scenes/0/nodes')).toMatchObject({ root: '/scenes', cut: false });
  const last = await host.sourceExcerpt('', '/nodes/3999/name');
  expect(JSON.parse(last.text)).toEqual(nodes[3999]);
  expect(await host.sourceSpans(last, ['/nodes/0'])).toEqual([undefined]);
});
