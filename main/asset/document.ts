import type { Address, ByteRange } from './address';
import type { DataKind } from './part';

/** What a format knows about one value in its JSON. */
export interface Annotation {
  /** A few words for a tree row: `VEC3 FLOAT × 24`. */
  summary?: string;
  /** What the property is for. */
  meaning?: string;
  /** The name of an enum value: `FLOAT` for 5126. */
  term?: string;
  /** Where an index or a reference leads. */
  link?: Address;
  kind?: DataKind;
  /** Properties that the object leaves out, with the values that then apply. */
  defaults?: Record<string, unknown>;
}

export interface JsonDocument {
  /** The empty string for the main document. */
  id: string;
  name: string;
  /** What the file holds, after any repair of its text. Its strings can be very long. */
  value: unknown;
  /** The UTF-8 text, and where it lies. Offsets into `text` and into `range` agree. */
  text: Uint8Array;
  range: ByteRange;
  /** Where a value is written, or its nearest ancestor if it is absent. */
  span(pointer: string): ByteRange;
  /** The innermost value at an offset of the Part. */
  pointerAt(offset: number): string;
  annotate(pointer: string): Annotation;
}
