import draco3d from 'draco3d';
import { expect, test } from 'vitest';
import { decodeDraco } from '../../main/codecs/draco';
import { declaredCounts } from '../../main/codecs/draco-header';

const draco = await draco3d.createEncoderModule();
const [POINTS, FACES] = [302, 300];

/** A strip of triangles, as Draco's own encoder writes it. Without a method, only its points. */
function encoded(method, withMetadata) {
  const [encoder, builder, mesh] = [new draco.Encoder(), new draco.MeshBuilder(), new draco.Mesh()];
  const corners = Array.from({ length: FACES }, (_, i) => (i % 2 ? [i + 1, i, i + 2] : [i, i + 1, i + 2]));
  builder.AddFacesToMesh(mesh, FACES, Uint32Array.from(corners.flat()));
  const positions = Array.from({ length: POINTS }, (_, i) => [i, i % 2, 0]);
  const id = builder.AddFloatAttributeToMesh(mesh, draco.POSITION, POINTS, 3, Float32Array.from(positions.flat()));
  if (withMetadata) {
    const metadata = new draco.Metadata();
    new draco.MetadataBuilder().AddStringEntry(metadata, 'note', 'x'.repeat(200));
    builder.SetMetadataForAttribute(mesh, id, metadata);
    builder.AddMetadataToMesh(mesh, metadata);
  }
  const output = new draco.DracoInt8Array();
  if (method) encoder.SetEncodingMethod(draco[`MESH_${method}_ENCODING`]);
  const length = method
    ? encoder.EncodeMeshToDracoBuffer(mesh, output)
    : encoder.EncodePointCloudToDracoBuffer(mesh, false, output);
  return Uint8Array.from({ length }, (_, i) => output.GetValue(i));
}

const KINDS = ['EDGEBREAKER', 'SEQUENTIAL', undefined].flatMap((method) => [false, true].map((more) => [method, more]));

test.each(KINDS)('the counts are read from a header (method %s, metadata %s)', (method, withMetadata) => {
  expect(declaredCounts(encoded(method, withMetadata))).toEqual({ points: POINTS, faces: method ? FACES : 0 });
});

test('a stream that claims more than the limit is refused by name', async () => {
  const bytes = encoded('EDGEBREAKER');
  // After 12 bytes of header and two of points come two of faces. These four say 2²⁷, which is 1.5 GiB of indices.
  const claiming = Buffer.concat([bytes.subarray(0, 14), Uint8Array.of(0x80, 0x80, 0x80, 0x40), bytes.subarray(16)]);
  await expect(decodeDraco(claiming)).rejects.toThrow('The limit for decoded Draco data is 1,073,741,824 bytes');
});

test('metadata that claims billions of entries is read no further than the bytes go', () => {
  const billions = [0xff, 0xff, 0xff, 0xff, 0x0f];
  const bytes = Uint8Array.of(...Buffer.from('DRACO'), 2, 2, 1, 1, 0, 0x80, ...billions, 0, ...billions, 0, 0);
  expect(declaredCounts(bytes)).toEqual({ points: 0, faces: 0 });
});
