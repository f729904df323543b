import type { Rule } from '../../asset/finding';

const LENIENT = 'Some viewers load it and others refuse it.';

/** What can be wrong with the header and the chunks of a GLB. */
export const GLB_RULES = {
  headerLength: {
    code: 'GLB_HEADER_LENGTH_WRONG',
    severity: 0,
    title: "The length in the GLB header is not the file's",
    effect: LENIENT,
    remedy: 'The exporter should write the size of the whole file there: 12, and 8 for each chunk, more than the data.',
  },
  includesHeader: {
    code: 'GLB_CHUNK_LENGTH_INCLUDES_HEADER',
    severity: 0,
    title: 'Chunk lengths count the chunk header',
    effect: 'Viewers read past the JSON, and refuse the file with a JSON syntax error.',
    remedy: "The exporter should count only the chunk's data and padding, which is 8 bytes fewer.",
  },
  excludesPadding: {
    code: 'GLB_CHUNK_LENGTH_EXCLUDES_PADDING',
    severity: 0,
    title: 'Chunk lengths leave out the padding',
    effect: 'Viewers look for the next chunk in the wrong place, and find no binary data.',
    remedy: 'The exporter should write the length after padding, which is a multiple of 4.',
  },
  unpadded: {
    code: 'GLB_CHUNK_UNPADDED',
    severity: 0,
    title: 'Chunks are not padded to 4 bytes',
    effect: 'Viewers that read the data in place fail with an alignment error.',
    remedy: 'The exporter should pad the JSON with spaces, and the binary data with zeros, to a multiple of 4 bytes.',
  },
  chunkLength: {
    code: 'GLB_CHUNK_LENGTH_WRONG',
    severity: 0,
    title: 'A chunk is not as long as it says',
    effect: 'Viewers refuse the file, or find no binary data.',
    remedy:
      'Export it again. To edit the JSON of a GLB, unpack it to .gltf first: a text editor keeps the old lengths.',
  },
  zeroPadded: {
    code: 'GLB_JSON_ZERO_PADDED',
    severity: 0,
    title: 'The JSON chunk is padded with zeros',
    effect: 'Browsers refuse the file with a JSON syntax error.',
    remedy: 'The exporter should pad the JSON chunk with spaces (0x20).',
  },
  order: {
    code: 'GLB_CHUNKS_OUT_OF_ORDER',
    severity: 0,
    title: 'The JSON and BIN chunks are not the first and the second',
    effect: LENIENT,
    remedy: 'The exporter should write the JSON chunk, then the BIN chunk, then any others.',
  },
  trailing: {
    code: 'GLB_TRAILING_DATA',
    severity: 1,
    title: 'Bytes follow the end of the GLB',
    effect: LENIENT,
    remedy: 'Cut the file to the length in its header. A script may have saved a whole buffer where it meant a part.',
  },
  wrapped: {
    code: 'GLB_LENGTH_WRAPPED',
    severity: 0,
    title: 'The file is 4 GiB or more, which the lengths of a version 2 GLB cannot state',
    effect: 'Viewers refuse the file, or read only its start.',
    remedy: 'Export .gltf with separate .bin files, split the model, or compress it.',
  },
  version3: {
    code: 'GLB_VERSION_3',
    severity: 1,
    title: 'The file is a version 3 GLB, the draft with 64-bit lengths',
    effect: 'Viewers of glTF 2.0 refuse it.',
    remedy: 'Export a version 2 GLB if it is under 4 GiB, or .gltf with separate .bin files.',
  },
  version: {
    code: 'GLB_VERSION_WRONG',
    severity: 0,
    title: 'The GLB header has a version that does not match its layout',
    effect: 'Viewers refuse the file.',
    remedy: 'The exporter should write version 2, as a little-endian 32-bit integer.',
  },
  mangled: {
    code: 'GLB_CONVERTED_AS_TEXT',
    severity: 0,
    title: 'The GLB has been through a conversion that is meant for text',
    effect: 'The geometry and images are corrupt, and cannot be restored from this copy.',
    remedy:
      'Get it again, as binary: arrayBuffer() and not text(), FTP in binary mode, "*.glb binary" in .gitattributes.',
  },
} as const satisfies Record<string, Rule>;
