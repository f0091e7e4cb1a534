/** The figure as SVG, as PNG, and as an animated GIF of a slider's sweep. */

import { applyPalette, GIFEncoder, quantize } from "gifenc";
import faces from "inlined:fonts";

import { Job } from "../../engine/job.js";
import { release } from "../../engine/load.js";
import { start } from "../../engine/pool.js";
import { Setup } from "../../engine/setup.js";
import type { Edit } from "../../generated/catalog.js";
import type { Run } from "../../generated/core.js";
import { make } from "../dom.js";
import { FAMILY } from "../look.js";

const [WIDTH, HEIGHT] = [1280, 720];
const PNG_SCALE = 2;
const MOST_FRAMES = 36;
/** Under each frame, a slider shows where the sweep is. */
const STRIP = 64;
const [FRAME_MS, REST_MS] = [160, 1200];
/** Each frame gets as many of its trials as fit in about this time. */
const FRAME_WORK_MS = 400;

/** With the typeface in it, so that it looks the same wherever it is opened. */
export function svg(run: Run, isDark: boolean): string {
  const rules = faces.map(
    ({ weight, base64 }) =>
      `@font-face{font-family:"${FAMILY}";font-weight:${weight};src:url(data:font/woff2;base64,${base64})}`,
  );
  return run
    .svg(WIDTH, HEIGHT, isDark)
    .replace("</desc>", `</desc><style>${rules.join("")}</style>`);
}

function blankCanvas(scale: number): HTMLCanvasElement {
  return make("canvas", { width: String(WIDTH * scale), height: String(HEIGHT * scale) });
}

/** Painted directly, since a Content-Security-Policy may forbid loading the SVG as an image. */
export function png(run: Run, isDark: boolean): Promise<Blob> {
  const canvas = blankCanvas(PNG_SCALE);
  run.paint(canvas, PNG_SCALE, HEIGHT, isDark);
  return new Promise((resolve, reject) => {
    canvas.toBlob((blob) => {
      if (blob) resolve(blob);
      else reject(new Error("This browser could not make a PNG."));
    });
  });
}

export interface Sweep {
  setting: string;
  title: string;
  values: number[];
}

export async function gif(
  from: Setup,
  sweep: Sweep,
  isDark: boolean,
  signal: AbortSignal,
  onFrame: (share: number) => void,
): Promise<Blob> {
  const count = Math.min(sweep.values.length, MOST_FRAMES);
  const [encoder, canvas, { chosen, data }] = [GIFEncoder(), blankCanvas(1), from];
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("This browser cannot draw on a canvas.");
  for (let frame = 0; frame < count; frame++) {
    const share = frame / Math.max(count - 1, 1);
    const value = sweep.values[Math.round(share * (sweep.values.length - 1))] ?? 0;
    await atFrame([...chosen, [sweep.setting, String(value)]], data, (run) => {
      run.paint(canvas, 1, HEIGHT - STRIP, isDark);
    });
    signal.throwIfAborted();
    context.resetTransform();
    drawSlider(
      context,
      `${sweep.title} = ${value.toLocaleString("en", { maximumSignificantDigits: 12 })}`,
      share,
      isDark,
    );
    const pixels = context.getImageData(0, 0, WIDTH, HEIGHT).data;
    const palette = quantize(pixels, 128);
    const delay = frame === 0 || frame === count - 1 ? REST_MS : FRAME_MS;
    encoder.writeFrame(applyPalette(pixels, palette), WIDTH, HEIGHT, { palette, delay });
    onFrame(share);
  }
  encoder.finish();
  return new Blob([encoder.bytes()], { type: "image/gif" });
}

async function atFrame(
  edits: Edit[],
  data: Setup["data"],
  draw: (run: Run) => void,
): Promise<void> {
  const setup = new Setup(edits, data);
  try {
    await setup.prepare(true);
    const problem = setup.run.problems()[0];
    if (problem) throw new RangeError(problem.message);
    // The figure says how many trials it shows, so it may stop short of a very long run.
    const job = new Job(setup, () => {
      if (performance.now() > deadline) job.cancel();
    });
    const deadline = performance.now() + FRAME_WORK_MS;
    await start(job);
    draw(setup.run);
  } finally {
    release(setup.run);
  }
}

function drawSlider(
  context: CanvasRenderingContext2D,
  text: string,
  share: number,
  isDark: boolean,
): void {
  const [middle, left, length] = [HEIGHT - STRIP / 2, 520, WIDTH - 560];
  const [paper, ink] = isDark ? ["black", "white"] : ["whitesmoke", "black"];
  context.fillStyle = paper;
  context.fillRect(0, HEIGHT - STRIP, WIDTH, STRIP);
  context.fillStyle = ink;
  context.font = `700 26px "${FAMILY}", sans-serif`;
  context.textAlign = "left";
  context.textBaseline = "middle";
  context.fillText(text, 22, middle, left - 50);
  context.fillRect(left, middle - 2, length, 4);
  context.beginPath();
  context.arc(left + share * length, middle, 13, 0, 2 * Math.PI);
  context.fill();
}
