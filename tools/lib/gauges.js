/** What a page uses: the core's memory, and time on its thread while nothing happens. */

/**
 * Call it before the page loads. What it returns gives the bytes of the core on the page's thread.
 * @param {import("playwright-core").Page} page
 */
export async function watchCore(page) {
  await page.addInitScript(() => {
    WebAssembly.instantiate = new Proxy(WebAssembly.instantiate, {
      async apply(instantiate, self, args) {
        const made = await Reflect.apply(instantiate, self, args);
        if (made instanceof WebAssembly.Instance) Reflect.set(window, "core", made.exports.memory);
        return made;
      },
    });
  });
  return () => page.evaluate(() => Number(Reflect.get(window, "core").buffer.byteLength));
}

/**
 * Milliseconds of work in the next three seconds.
 * @param {import("playwright-core").Page} page
 */
export async function idleWork(page) {
  const tools = await page.context().newCDPSession(page);
  await tools.send("Performance.enable");
  const busy = async () => {
    const { metrics } = await tools.send("Performance.getMetrics");
    return 1000 * (metrics.find(({ name }) => name === "TaskDuration")?.value ?? NaN);
  };
  const before = await busy();
  await page.waitForTimeout(3000);
  return (await busy()) - before;
}
