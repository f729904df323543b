import type { Address, ByteRange } from './address';
import type { DataKind } from './part';

export const ARRAY_TYPES = {
  int8: Int8Array,
  uint8: Uint8Array,
  int16: Int16Array,
  uint16: Uint16Array,
  int32: Int32Array,
  uint32: Uint32Array,
  int64: BigInt64Array,
  uint64: BigUint64Array,
  float32: Float32Array,
  float64: Float64Array,
} as const;

export type BinaryType = keyof typeof ARRAY_TYPES;
export type ValueType = BinaryType | 'string';
export type Numbers =
  Int8Array | Uint8Array | Int16Array | Uint16Array | Int32Array | Uint32Array | Float32Array | Float64Array;
export type BinaryValues = Numbers | BigInt64Array | BigUint64Array;
/** Rows laid end to end, with no stride or padding. */
export type Values = BinaryValues | (string | null)[];

export interface TableInfo {
  /** For a glTF accessor, its pointer: `/accessors/2`. */
  id: string;
  name: string;
  address: Address;
  kind: DataKind;
  rows: number;
  columns: string[];
  type: ValueType;
  normalized: boolean;
  /** The columns are a square matrix of this order, column-major. */
  matrix?: number;
  /** For indices: the glTF primitive mode that groups them. */
  topology?: number;
  /** Declared bounds, in stored values. */
  min?: number[];
  max?: number[];
}

export interface CellPlace {
  row: number;
  column?: number;
}

export interface TableReader {
  /**
   * Stored values, with compression and sparse overrides applied. Rejects, naming the cause, when the rows cannot be
   * read. The result may be shared, or be a view of `scratch`: do not change it.
   */
  read(start: number, count: number, scratch?: Uint8Array): Promise<Values>;
  /** Where a row, or one value of it, is stored. */
  locate(row: number, column?: number): Promise<ByteRange | undefined>;
  /** The cell stored at a byte. */
  cellAt(part: string, offset: number): Promise<CellPlace | undefined>;
  /** The rows in a range whose values are sparse overrides. */
  overrides?(start: number, count: number): Promise<number[]>;
}

/** A typed, strided view: a glTF accessor, an I3S attribute, a column of a batch table. */
export interface Table {
  info: TableInfo;
  reader: TableReader;
}

const FULL_SCALE: Partial<Record<ValueType, number>> = {
  int8: 127,
  uint8: 255,
  int16: 32767,
  uint16: 65535,
  int32: 2 ** 31 - 1,
  uint32: 2 ** 32 - 1,
};

/** Applies `normalized`, in doubles. Other tables' values come back as they are. */
export function normalize(values: Numbers, info: Pick<TableInfo, 'type' | 'normalized'>): Numbers {
  const scale = info.normalized ? FULL_SCALE[info.type] : undefined;
  if (!scale) return values;
  const result = new Float64Array(values);
  for (let i = 0; i < result.length; i++) result[i] = Math.max((result[i] ?? 0) / scale, -1);
  return result;
}

export function isNumbers(values: Values): values is Numbers {
  return !Array.isArray(values) && !(values instanceof BigInt64Array) && !(values instanceof BigUint64Array);
}

/** Stored values as numbers; 64-bit integers are rounded to doubles. */
export async function readStored(
  table: Table,
  start = 0,
  count = table.info.rows - start,
  scratch?: Uint8Array,
): Promise<Numbers> {
  const values = await table.reader.read(start, count, scratch);
  return isNumbers(values) ? values : Float64Array.from<string | bigint | null>(values, Number);
}

/** The values that a renderer sees: `normalized` applied. */
export async function readNumbers(
  table: Table,
  start = 0,
  count = table.info.rows - start,
  scratch?: Uint8Array,
): Promise<Numbers> {
  return normalize(await readStored(table, start, count, scratch), table.info);
}

/** Splits `rows` into ranges, for scans that must not hold a whole table. */
export function* pages(rows: number, size = 1 << 18): Generator<{ start: number; count: number }> {
  for (let start = 0; start < rows; start += size) yield { start, count: Math.min(size, rows - start) };
}
