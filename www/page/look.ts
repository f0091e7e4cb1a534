/** The style sheet and the typeface, shared by every widget on the page. */

import faces from "inlined:fonts";
import css from "inlined:style";

import { fromBase64 } from "../engine/load.js";

export const FAMILY = "Likelihood Lab Inter";

let sheet: CSSStyleSheet | undefined;
let fonts: Promise<unknown> | undefined;

/** A constructed sheet, since a strict Content-Security-Policy blocks a style element. */
export function styleSheet(): CSSStyleSheet | undefined {
  if (!sheet && "replaceSync" in CSSStyleSheet.prototype) {
    sheet = new CSSStyleSheet();
    sheet.replaceSync(css);
  }
  return sheet;
}

/** Never rejects: without our typeface, the system's will do. */
export function loadFonts(): Promise<unknown> {
  fonts ??= Promise.allSettled(
    faces.map(async ({ weight, base64 }) => {
      document.fonts.add(await new FontFace(FAMILY, fromBase64(base64), { weight }).load());
    }),
  );
  return fonts;
}
