/** npm start: builds, serves on localhost and opens the page. */

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";

import { build } from "./lib/build.js";
import { ROOT } from "./lib/shell.js";

/** Only these are served, so the rest of the checkout stays private. */
const FILES = new Map([
  ["/", "index.html"],
  ["/index.html", "index.html"],
  ...["likelihood-lab.html", "likelihood-lab.js", "index.js"].map(
    (name) => /** @type {[string, string]} */ ([`/dist/${name}`, `dist/${name}`]),
  ),
]);

await build();

const server = createServer(async (request, response) => {
  const file = FILES.get(request.url?.split("?")[0] ?? "");
  const body = file && (await readFile(path.join(ROOT, file)).catch(() => undefined));
  const type = file?.endsWith(".js") ? "text/javascript" : "text/html";
  response.writeHead(body ? 200 : 404, {
    "content-type": `${type}; charset=utf-8`,
    "cache-control": "no-store",
  });
  response.end(body ?? "Not found");
});

// If the usual port is taken, any free one will do.
server.once("error", () => server.listen(0, "127.0.0.1"));
server.on("listening", async () => {
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const address = `http://localhost:${port}/`;
  console.log(`\nLikelihood Lab is at ${address} (Ctrl+C stops it).`);
  const { default: open } = await import("open");
  await open(address).catch(() => console.log("Open that address in a browser."));
});
server.listen(Number(process.env.PORT ?? 8054), "127.0.0.1");
