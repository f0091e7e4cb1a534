/** The whole public API. Loading it in a browser also defines `<likelihood-lab>`. */

// First, so that the worker's copy of the bindings lies near the page's, and compresses away.
export { figure, run } from "./api.js";

import { defineElement } from "./page/element.js";

export type { FigureOptions, Progress, RunOptions } from "./api.js";
export type { Result, Settings } from "./generated/catalog.js";
export type { LikelihoodLabElement } from "./page/element.js";

if (typeof customElements !== "undefined") defineElement();
