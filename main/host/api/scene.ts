import type { ImageHeader, Pixels } from '../../asset/image';
import type { Scene, SceneView } from '../../asset/scene';

/** A Scene as it crosses a port. */
export interface SceneData extends Pick<Scene, 'repairs' | 'notes' | 'volumes' | 'featureAttribute' | 'toWorld'> {
  /** Its glTF without accessors, buffers and URIs. Text crosses a port several times faster than objects do. */
  json: string;
  /** By accessor. */
  rows: Float64Array;
  columns: Uint8Array;
  /** Where two have the same one, what was fetched for the first holds for the second. */
  dataKey?: string;
}

export interface RowRanges {
  type: 'float32' | 'uint32';
  /** Accessor, first row and number of rows, for each range in turn. */
  ranges: Float64Array;
}

export interface PackedValues {
  /** The ranges end to end, with `normalized` applied. One that cannot be read is left as zeros. */
  buffer: ArrayBuffer;
  failures: { accessor: number; message: string }[];
}

export interface SceneApi {
  sceneViews(): Promise<SceneView[]>;
  sceneData(view: string | undefined): Promise<SceneData>;
  sceneValues(view: string | undefined, request: RowRanges): Promise<PackedValues>;
  /** Nothing for an image that is missing or not recognised. */
  sceneImageHeaders(view: string | undefined, images: number[]): Promise<(ImageHeader | undefined)[]>;
  /** Encoded bytes where a browser can decode them, and otherwise pixels. */
  sceneImage(view: string | undefined, image: number): Promise<Uint8Array<ArrayBuffer> | Pixels>;
}
