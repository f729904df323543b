/** A file bundled into the code as a base64 data URI. */
declare module '*?inline' {
  const uri: string;
  export default uri;
}

/** A file bundled into the code as text. */
declare module '*?raw' {
  const text: string;
  export default text;
}
