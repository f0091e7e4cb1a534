/** npm run test:long: the checks for bias at 10⁸ trials, which take minutes. */

import { must } from "./lib/shell.js";

must("cargo", "test", "--locked", "--test", "core", "--", "--ignored", "--nocapture");
