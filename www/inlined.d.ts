// Modules that tools/lib/bundle.js supplies.

declare module "inlined:wasm" {
  /** As xz, in base64. */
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

declare module "inlined:lessons" {
  const lists: import("./page/dom.js").Tree[];
  export default lists;
}

declare module "inlined:licences" {
  const text: string;
  export default text;
}

declare module "inlined:all" {
  /** All of the above, and the source of the code that reads them. */
  const assets: import("./script.js").Assets;
  export default assets;
}

// This package ships no types.
declare module "gifenc" {
  type Palette = number[][];
  export function quantize(pixels: Uint8ClampedArray, colours: number): Palette;
  export function applyPalette(pixels: Uint8ClampedArray, palette: Palette): Uint8Array;
  export function GIFEncoder(): {
    writeFrame: (
      indices: Uint8Array,
      width: number,
      height: number,
      options: { palette: Palette; delay: number },
    ) => void;
    finish: () => void;
    bytes: () => Uint8Array<ArrayBuffer>;
  };
}
