/** The whole public API. Loading it in a browser also defines `<likelihood-lab>`. */

import { defineElement } from "./page/element.js";

export { figure, run } from "./api.js";
export type { FigureOptions, Progress, RunOptions } from "./api.js";
export type { Result, Settings } from "./generated/catalog.js";
export type { LikelihoodLabElement } from "./page/element-type.js";

if (typeof customElements !== "undefined") defineElement();
