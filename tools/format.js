/** npm run format */

import { format } from "./lib/format.js";

format("write");
