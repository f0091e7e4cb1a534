/** npm run test:long: an install from git and the checks for bias at 10⁸ trials. Each takes minutes. */

import { build } from "./lib/build.js";
import { must } from "./lib/shell.js";

await build();
process.env.LONG_TESTS = "1";
must(process.execPath, "--test", "--test-reporter=spec", "tests/web/package.test.js");
must("cargo", "test", "--locked", "--test", "core", "--", "--ignored", "--nocapture");
