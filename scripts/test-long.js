/** npm run test:long: the checks for bias at 10⁸ trials, which take minutes. */

import { must } from "./lib/shell.js";
import { ensureRust } from "./lib/toolchain.js";

ensureRust();
must("cargo", "test", "--locked", "--test", "core", "--", "--ignored", "--nocapture");
