export function isDataUri(uri: string): boolean {
  return /^data:/i.test(uri);
}

export function dataUriType(uri: string): string | undefined {
  return /^data:([^;,]+)/i.exec(uri)?.[1];
}

export function decodeDataUri(uri: string): Uint8Array {
  const comma = uri.indexOf(',');
  if (comma < 0) return new Uint8Array(0);
  // `unescape` turns each %XX into one byte, where `decodeURIComponent` would insist on UTF-8.
  return Buffer.from(unescape(uri.slice(comma + 1)), /;base64$/i.test(uri.slice(0, comma)) ? 'base64' : 'latin1');
}
