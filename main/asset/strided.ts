import type { ByteSource } from '../bytes/source';
import type { ByteRange } from './address';
import { ARRAY_TYPES, type BinaryType, type BinaryValues, type CellPlace, type TableReader } from './table';

export interface Layout {
  type: BinaryType;
  rows: number;
  /** Of the first row, in its Part. */
  offset: number;
  stride: number;
  /** Where each value lies within a row. Matrix columns can be padded, so they need not be evenly spaced. */
  columnOffsets: number[];
  /** Where the data must end, if that is before the end of the Part. */
  end?: number;
}

export function packedLayout(type: BinaryType, columns: number, rows: number, offset: number): Layout {
  const size = ARRAY_TYPES[type].BYTES_PER_ELEMENT;
  return {
    type,
    rows,
    offset,
    stride: size * columns,
    columnOffsets: Array.from({ length: columns }, (_, i) => i * size),
  };
}

/** From a row's first byte to the end of its last value. */
export function rowSize({ type, columnOffsets }: Pick<Layout, 'type' | 'columnOffsets'>): number {
  return (columnOffsets.at(-1) ?? 0) + ARRAY_TYPES[type].BYTES_PER_ELEMENT;
}

/** From the first row's first byte to the last row's last: the last stride may be short. */
export function layoutLength(layout: Layout, rows = layout.rows): number {
  return rows > 0 ? (rows - 1) * layout.stride + rowSize(layout) : 0;
}

/** Reads little-endian bytes as values, without a copy where they are aligned. */
export function valuesOf(bytes: Uint8Array, type: BinaryType): BinaryValues {
  const Type = ARRAY_TYPES[type];
  const aligned = bytes.byteOffset % Type.BYTES_PER_ELEMENT === 0 ? bytes : new Uint8Array(bytes);
  return new Type(aligned.buffer as ArrayBuffer, aligned.byteOffset, Math.floor(bytes.length / Type.BYTES_PER_ELEMENT));
}

function gather(bytes: Uint8Array, layout: Layout, rows: number): Uint8Array {
  const size = ARRAY_TYPES[layout.type].BYTES_PER_ELEMENT;
  const columns = layout.columnOffsets.length;
  if (layout.stride === size * columns && rowSize(layout) === layout.stride) return bytes;
  // Copied as integers, which keeps the bits of a NaN, in the widest unit that the layout is aligned to.
  const unit = [4, 2].find((n) => [size, layout.stride, ...layout.columnOffsets].every((x) => x % n === 0)) ?? 1;
  const type = unit === 4 ? 'uint32' : unit === 2 ? 'uint16' : 'uint8';
  const packed = new Uint8Array(rows * columns * size);
  const from = valuesOf(bytes, type) as Uint32Array;
  const to = valuesOf(packed, type) as Uint32Array;
  const lanes = layout.columnOffsets.flatMap((at) => Array.from({ length: size / unit }, (_, i) => at / unit + i));
  const step = layout.stride / unit;
  const width = lanes.length;
  for (const [lane, first] of lanes.entries()) {
    for (let i = lane, j = first; i < to.length; i += width, j += step) to[i] = from[j] ?? 0;
  }
  return packed;
}

/** Reads a table that lies in one Part with a fixed stride. */
export class StridedReader implements TableReader {
  constructor(
    readonly part: string,
    readonly source: ByteSource,
    readonly layout: Layout,
  ) {}

  /** How many rows the bytes really hold, which can be fewer than are declared. */
  get rowsPresent(): number {
    const { layout } = this;
    const room = Math.min(layout.end ?? Infinity, this.source.size) - layout.offset - rowSize(layout);
    return Math.max(0, Math.min(layout.rows, Math.floor(room / layout.stride) + 1));
  }

  async read(start: number, count: number, scratch?: Uint8Array): Promise<BinaryValues> {
    const { layout, rowsPresent } = this;
    const rows = Math.max(0, Math.min(count, layout.rows - start));
    if (rows > 0 && start + rows > rowsPresent) {
      throw new Error(`The data ends after ${rowsPresent} of the ${layout.rows} rows that are declared.`);
    }
    const bytes = await this.source.read(layout.offset + start * layout.stride, layoutLength(layout, rows), scratch);
    return valuesOf(gather(bytes, layout, rows), layout.type);
  }

  locate(row: number, column?: number): Promise<ByteRange | undefined> {
    const { part, layout } = this;
    if (row < 0 || row >= this.rowsPresent) return Promise.resolve(undefined);
    const within = column === undefined ? undefined : layout.columnOffsets[column];
    const length = within === undefined ? rowSize(layout) : ARRAY_TYPES[layout.type].BYTES_PER_ELEMENT;
    return Promise.resolve({ part, start: layout.offset + row * layout.stride + (within ?? 0), length });
  }

  cellAt(part: string, offset: number): Promise<CellPlace | undefined> {
    const { layout } = this;
    const row = Math.floor((offset - layout.offset) / layout.stride);
    const within = offset - layout.offset - row * layout.stride;
    const size = ARRAY_TYPES[layout.type].BYTES_PER_ELEMENT;
    const column = layout.columnOffsets.findIndex((at) => within >= at && within < at + size);
    const inside = part === this.part && row >= 0 && row < layout.rows && column >= 0;
    return Promise.resolve(inside ? { row, column } : undefined);
  }
}
