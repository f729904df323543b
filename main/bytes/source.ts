/** Bytes that are read by range. Offsets may pass 2^32, so they never go through 32-bit operators. */
export interface ByteSource {
  readonly size: number;
  /**
   * Gives fewer bytes than asked only where the source ends. The result may be shared with a cache: do not change it.
   * A source may read into `scratch` instead of allocating, which keeps a long scan in constant memory.
   */
  read(offset: number, length: number, scratch?: Uint8Array): Promise<Uint8Array>;
}

export function memorySource(bytes: Uint8Array): ByteSource {
  return { size: bytes.length, read: (offset, length) => Promise.resolve(bytes.subarray(offset, offset + length)) };
}

/** A window on another source, cut short where that one ends. */
export function sliceSource(parent: ByteSource, start: number, length: number): ByteSource {
  const size = Math.max(0, Math.min(length, parent.size - start));
  return {
    size,
    read: (offset, count, scratch) => parent.read(start + offset, Math.max(0, Math.min(count, size - offset)), scratch),
  };
}

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

/** Bytes that are costly to make, such as a decoded stream, whose size is known beforehand. */
export function deferredSource(size: number, load: () => Promise<Uint8Array> | Uint8Array): ByteSource {
  return { size, read: async (offset, length) => (await load()).subarray(offset, offset + length) };
}
