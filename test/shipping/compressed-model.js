import { Document, NodeIO } from '@gltf-transform/core';
import { KHRDracoMeshCompression, KHRMaterialsUnlit, KHRTextureBasisu } from '@gltf-transform/extensions';
import draco from 'draco3d';
import * as ktx from 'ktx-parse';

/** 4 x 4 pixels of pure green: one UASTC block in mode 8, which is a solid colour. */
function greenKtx2() {
  const SOLID_MODE = 0x17n;
  const block = Buffer.alloc(16);
  block.writeBigUInt64LE(SOLID_MODE | (0xff00ff00n << 5n));
  const container = ktx.createDefaultContainer();
  Object.assign(container, { pixelWidth: 4, pixelHeight: 4, levelCount: 1 });
  container.levels = [{ levelData: block, uncompressedByteLength: 16 }];
  Object.assign(container.dataFormatDescriptor[0], {
    colorModel: ktx.KHR_DF_MODEL_UASTC,
    texelBlockDimension: [3, 3, 0, 0],
    bytesPlane: [16, 0, 0, 0, 0, 0, 0, 0],
    samples: [
      {
        bitOffset: 0,
        bitLength: 127,
        channelType: 0,
        samplePosition: [0, 0, 0, 0],
        sampleLower: 0,
        sampleUpper: 2 ** 32 - 1,
      },
    ],
  });
  return ktx.write(container);
}

/** An unlit square in Draco with a KTX2 texture. It shows green only if both decoders work. */
export async function compressedModel() {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, array) => document.createAccessor('', buffer).setType(type).setArray(array);
  document.createExtension(KHRDracoMeshCompression).setRequired(true);
  document.createExtension(KHRTextureBasisu).setRequired(true);
  const material = document
    .createMaterial()
    .setBaseColorTexture(document.createTexture().setMimeType('image/ktx2').setImage(greenKtx2()))
    .setExtension('KHR_materials_unlit', document.createExtension(KHRMaterialsUnlit).createUnlit());
  const square = document
    .createPrimitive()
    .setMaterial(material)
    .setIndices(accessor('SCALAR', Uint16Array.of(0, 1, 2, 2, 1, 3)))
    .setAttribute('POSITION', accessor('VEC3', Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0)))
    .setAttribute('TEXCOORD_0', accessor('VEC2', Float32Array.of(0, 0, 1, 0, 0, 1, 1, 1)));
  const node = document.createNode().setMesh(document.createMesh().addPrimitive(square));
  document.getRoot().setDefaultScene(document.createScene().addChild(node));
  return new NodeIO()
    .registerExtensions([KHRDracoMeshCompression, KHRMaterialsUnlit, KHRTextureBasisu])
    .registerDependencies({ 'draco3d.encoder': await draco.createEncoderModule() })
    .writeBinary(document);
}
