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

/** The decoder alone: the package's entry would bundle the encoder too. */
declare module 'draco3d/draco_decoder_nodejs.js' {
  export { createDecoderModule as default } from 'draco3d';
}
