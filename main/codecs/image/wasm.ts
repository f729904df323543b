/** The bytes of a file imported with `?inline`. */
export function inlinedBytes(uri: string): Uint8Array<ArrayBuffer> {
  return Buffer.from(uri.slice(uri.indexOf(',') + 1), 'base64');
}
