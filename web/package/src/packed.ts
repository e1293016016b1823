/** The WebAssembly module, gzipped and in base64, put in by the build. */
declare const PACKED_MODULE: string;

export const packed: string = PACKED_MODULE;
