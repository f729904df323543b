import { shorten } from '../../common/text';
import type { GltfAsset } from '../../formats/gltf/asset';
import { shapeAt } from '../../gltf/schema';
import { indexedArray, type Shape } from '../../gltf/schema/shape';
import { textAt } from '../../json/document';
import { isRecord, member, parentPointer, splitPointer, valueAt } from '../../json/pointer';
import type { Choice, Field } from '../api/edit';

/** Among more objects than this, an index is typed and not chosen. */
const MOST_CHOICES = 500;
const LONGEST_STRING = 2000;
const LONGEST_VECTOR = 16;
/** The values of a material that go from 0 to 1. Two of its factors have no upper limit. */
const FRACTION =
  /^\/materials\/.*\/((?!thickness|specularColor)\w+Factor|alphaCutoff|strength|anisotropyStrength)(\/\d)?$/;
const COLOR = /(colorFactor|emissiveFactor|diffuseFactor|Glossiness\/specularFactor|color)$/i;

function choicesFor(shape: Shape | undefined, pointer: string, json: unknown): Choice[] | undefined {
  if (shape?.is === 'enum')
    return [...shape.terms].map(([value, term]) => ({ text: JSON.stringify(value), label: term ?? String(value) }));
  if (shape?.is === 'boolean' || typeof valueAt(json, pointer) === 'boolean')
    return ['true', 'false'].map((text) => ({ text, label: text }));
  const objects = shape?.is === 'index' && valueAt(json, indexedArray(shape.into, splitPointer(pointer)));
  if (!Array.isArray(objects) || objects.length > MOST_CHOICES) return undefined;
  return objects.map((object, index) => {
    const name = member(object, 'name');
    return { text: String(index), label: typeof name === 'string' ? `${index}: ${shorten(name, 60)}` : String(index) };
  });
}

export async function fieldAt(asset: GltfAsset, pointer: string): Promise<Field | undefined> {
  const { json } = asset.model;
  const shape = shapeAt(pointer);
  const written = valueAt(json, pointer);
  const value = written ?? shape?.default;
  const isRemovable = written !== undefined && !shape?.required && isRecord(valueAt(json, parentPointer(pointer)));
  const isFraction = FRACTION.test(pointer);
  const choices = choicesFor(shape, pointer, json);
  if (choices) return { kind: 'choice', text: JSON.stringify(value) ?? '', choices, isRemovable };
  if (typeof value === 'string')
    return value.length > LONGEST_STRING || value.startsWith('data:')
      ? undefined
      : { kind: 'string', text: value, isRemovable };
  if (typeof value === 'number') {
    const kind = shape?.is === 'count' || shape?.is === 'index' ? 'integer' : 'number';
    return {
      kind,
      text: written === undefined ? String(value) : await writtenText(asset, pointer),
      isRemovable,
      isFraction,
    };
  }
  if (!Array.isArray(value) || value.length > LONGEST_VECTOR || !value.every((each) => typeof each === 'number'))
    return undefined;
  return {
    kind: COLOR.test(pointer) && [3, 4].includes(value.length) ? 'color' : 'vector',
    values: value,
    isRemovable,
    isFraction,
  };
}

/** With every digit that the file has. */
async function writtenText(asset: GltfAsset, pointer: string): Promise<string> {
  return Buffer.from(textAt(await asset.document(), pointer)).toString();
}
