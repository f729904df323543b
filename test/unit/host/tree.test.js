import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createHost } from '../../../main/host/host';
import { glb, tempFile } from '../../fixtures/gltf.js';

const JSON_TREE = { doc: '' };
const SCENE_TREE = { outline: 'scene' };

let files = 0;
const hostOf = (json) => createHost(tempFile(`tree-${files++}.glb`, glb({ asset: { version: '2.0' }, ...json })));
const reveal = async (host, tree, pointer) => host.treeReveal(tree, await host.resolve({ kind: 'json', pointer }));

/** The rows that a tree should list, worked out the slow way. */
function unfold(value, open, parent = '', depth = 0) {
  return Object.entries(typeof value === 'object' && value ? value : {}).flatMap(([key, child]) => {
    const id = `${parent}/${key.replaceAll('~', '~0').replaceAll('/', '~1')}`;
    return [{ id, depth }, ...(open.has(id) ? unfold(child, open, id, depth + 1) : [])];
  });
}

describe('the JSON tree', () => {
  test('lists the right rows on any page after any opening and closing', async () => {
    const values = fc.array(fc.jsonValue({ maxDepth: 4 }), { minLength: 1, maxLength: 4 });
    const property = fc.asyncProperty(
      values,
      fc.array(fc.nat(), { minLength: 12, maxLength: 30 }),
      async (extras, picks) => {
        const json = { asset: { version: '2.0' }, extras };
        const host = hostOf(json);
        const open = new Set();
        for (const pick of picks) {
          const { rows } = await host.treePage(JSON_TREE, 0, 1000);
          const branches = rows.filter((row) => row.childCount);
          const { id, place } = branches[pick % branches.length];
          if (!open.delete(id)) open.add(id);
          await host.treeSetOpen(JSON_TREE, [place], open.has(id));

          const expected = unfold(json, open);
          const page = await host.treePage(JSON_TREE, pick % expected.length, 3);
          expect(page.total).toBe(expected.length);
          expect(page.rows).toMatchObject(expected.slice(page.start, page.start + 3));
          for (const row of page.rows) expect(expected[row.parentRow]?.id ?? '').toBe(row.place.parent);
        }
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 25 });
  });

  test('names enums and links indices', async () => {
    const host = hostOf({ scene: 0, scenes: [{}], samplers: [{ wrapS: 33071 }] });
    const wrap = await reveal(host, JSON_TREE, '/samplers/0/wrapS');
    const { rows } = await host.treePage(JSON_TREE, 0, 20);
    expect(rows[wrap]).toMatchObject({ literal: { text: '33071' }, summary: 'CLAMP_TO_EDGE' });
    expect(rows[1].link).toEqual({ kind: 'json', pointer: '/scenes/0' });
  });

  test('reveals the nearest ancestor of what is absent', async () => {
    expect(await reveal(hostOf({ nodes: [{}, {}] }), JSON_TREE, '/nodes/1/mesh')).toBe(3);
  });

  test('opens again what is left of its open rows after the file has changed', async () => {
    const before = hostOf({ nodes: [{ name: 'a' }, { name: 'b' }] });
    await reveal(before, JSON_TREE, '/nodes/0/name');
    await reveal(before, JSON_TREE, '/nodes/1/name');
    const after = hostOf({ nodes: [{ name: 'a' }] });
    await after.treeSetOpen(JSON_TREE, await before.treeOpenPlaces(JSON_TREE), true);
    const { rows } = await after.treePage(JSON_TREE, 0, 20);
    expect(rows.map(({ id }) => id)).toEqual(['/asset', '/nodes', '/nodes/0', '/nodes/0/name']);
  });

  test('is filtered by key, value and summary, in any letter case', async () => {
    const host = hostOf({ accessors: [{ componentType: 5126, count: 1, type: 'VEC3' }], extras: { 'a/B': 'Wheel' } });
    const search = async (text) => (await host.treeSearch(JSON_TREE, text, 10)).map(({ id }) => id);
    expect(await search('A/b')).toEqual(['/extras/a~1B']);
    expect(await search('wheel')).toEqual(['/extras/a~1B']);
    expect(await search('float')).toEqual(['/accessors/0']);
  });
});

test('the end of a chain 100,000 deep is one page away', async () => {
  const nodes = Array.from({ length: 100_000 }, (_, i) => (i < 99_999 ? { children: [i + 1] } : { name: 'tip' }));
  const host = hostOf({ scenes: [{ nodes: [0] }], nodes });
  expect(await reveal(host, SCENE_TREE, '/nodes/99999')).toBe(100_000);
  const { total, rows } = await host.treePage(SCENE_TREE, 99_999, 2);
  expect(total).toBe(100_001);
  expect(rows[1]).toMatchObject({ label: 'tip', depth: 100_000, parentRow: 99_999 });
});

describe('going to a place', () => {
  const host = hostOf({ nodes: [{ name: 'Front wheel' }, { name: 'Wheel' }, { name: 'Node' }, { name: 'Bolt.001' }] });

  test.each([
    ['/nodes/1', '/nodes/1'],
    ['#/nodes/1/name', '/nodes/1/name'],
    ['nodes[1]', '/nodes/1'],
    ['nodes[0].na', '/nodes/0/name'],
    ['nodes 2', '/nodes/2'],
    ['wheel', '/nodes/1'],
    ['node', '/nodes/2'],
    [' Bolt.001 ', '/nodes/3'],
    ['/nodes/4', undefined],
  ])('%s leads first to %s', async (text, pointer) => {
    expect((await host.treeDestinations(text, ''))[0]?.address.pointer).toBe(pointer);
  });
});
