/** npm run snapshots: renews the pictures in tests/snapshots. */

import { build } from "./lib/build.js";
import { must } from "./lib/shell.js";

await build();
process.env.RENEW_SNAPSHOTS = "1";
must(process.execPath, "--test", "tests/web/snapshots.test.js");
