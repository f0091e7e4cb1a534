/** npm run build */

import { build } from "./lib/build.js";

await build();
console.log("Built dist/likelihood-lab.html, dist/likelihood-lab.js and dist/index.js.");
