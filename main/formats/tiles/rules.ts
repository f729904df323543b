import type { Rule } from '../../asset/finding';

/** What the readers find. The checks have rules of their own. */
export const TILE_RULES = {
  legacyHeader: {
    code: 'B3DM_LEGACY_HEADER',
    severity: 1,
    title: 'A b3dm has one of the two shorter headers from before 3D Tiles 1.0',
    effect: 'CesiumJS reads it with a warning, and most other viewers refuse it.',
    remedy: 'Write the 28-byte header, with BATCH_LENGTH in the feature table.',
  },
  header: {
    code: 'B3DM_HEADER',
    severity: 0,
    title: 'The version or a length in a b3dm header does not agree with the file',
    effect: 'Viewers refuse the tile, or look for its GLB in the wrong place.',
    remedy: 'Write version 1 and the true lengths. If the file is shorter than it declares, download it again.',
  },
  padding: {
    code: 'B3DM_PADDING',
    severity: 1,
    title: 'A section of a b3dm does not end on a multiple of 8 bytes',
    effect: 'Most viewers copy the data to align it, and strict ones refuse the tile.',
    remedy: 'Pad JSON with spaces, and binary data with zeros.',
  },
  table: {
    code: 'B3DM_TABLE_INVALID',
    severity: 0,
    title: 'A feature table or batch table cannot be read, or lacks what it must have',
    effect: 'Features have no properties, or the tile is drawn in the wrong place.',
    remedy: 'Give BATCH_LENGTH, and that many values for each property.',
  },
  glbUnreadable: {
    code: 'B3DM_GLB_UNREADABLE',
    severity: 0,
    title: 'No GLB can be read where the header of a b3dm puts it',
    effect: 'Nothing is drawn.',
    remedy: 'Check the four table lengths in the header, which must include their padding.',
  },
} as const satisfies Record<string, Rule>;
