// Modules that scripts/build.js supplies.

declare module "inlined:wasm" {
  /** Gzipped, in base64. */
  const text: string;
  export default text;
}

declare module "inlined:worker" {
  const source: string;
  export default source;
}

declare module "inlined:style" {
  const css: string;
  export default css;
}

declare module "inlined:fonts" {
  const faces: { weight: string; base64: string }[];
  export default faces;
}
