import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { openAsset } from '../../../main/formats/open';
import { codesOf, Cube, openBytes } from '../../fixtures/cube';
import { pngOf } from '../../fixtures/images';

const binaryStl = Buffer.alloc(84 + 2 * 50);
binaryStl.write('solid, says this binary header');
binaryStl.writeUInt32LE(2, 80);

describe('a file that is no model', () => {
  it.each([
    ['empty', ''],
    ['empty', ' \r\n'],
    ['all zero', Buffer.alloc(10_000)],
    ['Git LFS', 'version https://git-lfs.github.com/spec/v1\r\noid sha256:00\r\nsize 12\r\n'],
    ['HTML', '\ufeff<!-- sign in -->\n<HTML lang="en">'],
    ['HTML', gzipSync('<!doctype html>')],
    ['HTML', Buffer.from('\ufeff<!doctype html>', 'utf16le')],
    ['AccessDenied', '<?xml version="1.0"?>\n<Error><Code>AccessDenied</Code></Error>'],
    ['Not Found', '{"message":"Not Found"}'],
    ['FBX', 'Kaydara FBX Binary  \0'],
    ['FBX', '; FBX 7.4.0 project file\n'],
    ['OBJ', '# exported\no Cube\nv 1.0 -1.0 0.5\n'],
    ['STL', 'solid cube\n  facet normal 0 0 1\n'],
    ['STL', binaryStl],
    ['PLY', 'ply\r\nformat ascii 1.0\r\n'],
    ['USD', '#usda 1.0\n'],
    ['USD', 'PXR-USDC\0'],
    ['Blender', 'BLENDER-v402'],
    ['Blender', gzipSync('BLENDER-v279')],
    ['COLLADA', '<?xml version="1.0"?>\n<COLLADA version="1.4.1">'],
    ['IFC', "ISO-10303-21;\nHEADER;\nFILE_SCHEMA(('IFC4'));"],
    ['three.js', '{"metadata":{"type":"Object"},"geometries":[]}'],
    ['USDZ', `PK\x03\x04${'\0'.repeat(26)}scene.usdc`],
    ['zip', Buffer.concat([Buffer.from('PK\x05\x06'), Buffer.alloc(18)])],
    ['PNG', pngOf(1, 1, () => [0, 0, 0, 0])],
    ['base64', new Cube().glb().toString('base64')],
    ['[object', '[object ArrayBuffer]'],
    ['no "asset"', '{"name":"package"}'],
    ['de ad be ef 01', Buffer.from('deadbeef01', 'hex')],
  ])('is refused with the words %j (%#)', async (words, content) => {
    const asset = await openBytes(content);
    expect(asset.info.refusal).toContain(words);
    expect(asset.findings[0]).toMatchObject({ severity: 0, remedy: expect.any(String) });
    expect((await asset.part('file')).source.size).toBe(Buffer.byteLength(content));
  });

  it('rejects in plain words when it does not exist', async () => {
    await expect(openAsset('no-such.glb')).rejects.toThrow(/no-such\.glb does not exist\.$/);
  });
});

describe('the name of a file', () => {
  const cube = new Cube();
  it.each([
    ['a.gltf', cube.glb(), ['FILE_EXTENSION_MISLEADING']],
    ['a.GLB', cube.text(), ['FILE_EXTENSION_MISLEADING']],
    ['a.GLB', cube.glb(), []],
    ['a.vrm', cube.glb(), []],
    ['download', cube.text(), []],
  ])('%s does not choose the reader (%#)', async (name, content, codes) => {
    const asset = await openBytes(content, name);
    expect(codesOf(asset)).toEqual(codes);
    expect((await asset.summary()).totals.triangles).toBe(12);
  });
});
