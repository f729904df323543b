import type { Rule } from '../../asset/finding';

/** What the readers find. The checks have rules of their own. */
export const I3S_RULES = {
  zipDamaged: {
    code: 'I3S_ZIP_DAMAGED',
    severity: 0,
    title: 'The zip directory of a package cannot be read',
    effect: 'Other programs refuse the package. The entries that are whole were found by their local headers.',
    remedy: 'Download or copy the package again. One that was cut short has lost its last entries.',
  },
  layerMissing: {
    code: 'I3S_LAYER_MISSING',
    severity: 0,
    title: 'There are nodes, but no layer document',
    effect: 'WGS 84 and the usual geometry layout are assumed, and attribute fields are not read.',
    remedy: 'Put 3dSceneLayer.json beside the nodes folder.',
  },
  geometryLength: {
    code: 'I3S_GEOMETRY_LENGTH',
    severity: 0,
    title: 'A geometry buffer is not as long as its counts and its schema make it',
    effect: 'Viewers read the wrong bytes for some arrays, or fail on the node.',
    remedy: 'Write the arrays that the schema declares, in its order and with no padding.',
  },
  featureIdWidth: {
    code: 'I3S_FEATURE_ID_WIDTH',
    severity: 0,
    title: 'Feature ids are 4 bytes each where the schema declares 8',
    effect: 'Viewers that follow the schema misread the ids and face ranges, or read past the end.',
    remedy: 'Write the ids as UInt64, or declare them as UInt32.',
  },
  regionUndeclared: {
    code: 'I3S_REGION_UNDECLARED',
    severity: 1,
    title: 'A geometry buffer holds UV regions that its schema does not declare',
    effect: 'Viewers that follow the schema take the regions for feature ids.',
    remedy: 'Declare the region attribute.',
  },
  viewInvalid: {
    code: 'I3S_VIEW_INVALID',
    severity: 0,
    title: 'An attribute of a geometry object has no known type, or runs past the end of its buffer',
    effect: 'The attribute cannot be read.',
    remedy: 'Correct its byteOffset, count, valueType or valuesPerElement.',
  },
  dangling: {
    code: 'I3S_DANGLING_REFERENCE',
    severity: 0,
    title: 'A node, resource, definition or geometry is referred to and is not there',
    effect: 'Part of the layer, or its texture or attributes, is missing.',
    remedy: 'Add what is missing or remove the reference. URLs and absolute paths are never followed.',
  },
  faceRange: {
    code: 'I3S_FACE_RANGE',
    severity: 0,
    title: 'A face range runs backwards or past the last face',
    effect: 'Picking and highlighting take the wrong triangles.',
    remedy: 'Count triangles, not vertices, from 0, and include the last one.',
  },
  attributeLength: {
    code: 'I3S_ATTRIBUTE_LENGTH',
    severity: 0,
    title: 'An attribute buffer is not as long as its header and its field make it',
    effect: 'Values are missing or misread.',
    remedy: 'Write the type that attributeStorageInfo declares. Values of 8 bytes start at byte 8.',
  },
} as const satisfies Record<string, Rule>;
