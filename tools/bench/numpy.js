/** The NumPy baseline, as a process that times one case at a time. */

import { spawn } from "node:child_process";
import path from "node:path";
import { createInterface } from "node:readline";

import { CACHE, fail, output, ROOT } from "../lib/shell.js";

/** A Python that has NumPy: the system's, or else one in an environment of our own. */
function findPython() {
  const environment = path.join(CACHE, "numpy");
  const own = path.join(environment, process.platform === "win32" ? "Scripts" : "bin", "python");
  const find = () =>
    ["python3", "python", own].find((python) => output(python, "-c", "import numpy") !== undefined);
  if (
    !find() &&
    ["python3", "python"].some((python) => output(python, "-m", "venv", environment) !== undefined)
  ) {
    output(own, "-m", "pip", "install", "numpy");
  }
  return (
    find() ?? fail("The benchmark needs Python 3 with NumPy. Run: python3 -m pip install numpy")
  );
}

export function startNumPy() {
  const python = findPython();
  const child = spawn(python, ["-B", path.join(ROOT, "tools", "bench", "baseline.py")], {
    stdio: ["pipe", "pipe", "inherit"],
  });
  const answers = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  return {
    version: output(python, "-c", "import numpy; print(numpy.__version__)"),
    /**
     * @param {object} settings
     * @returns {Promise<{ seconds: number, value: number }>}
     */
    async time(settings) {
      child.stdin.write(`${JSON.stringify(settings)}\n`);
      return JSON.parse((await answers.next()).value);
    },
    close: () => child.stdin.end(),
  };
}
