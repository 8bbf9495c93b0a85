import { fitPixels } from "./renderer.js";

/** @import {Header} from "./wire.js" */

const SAMPLES = 600;
const CURVES = /** @type {const} */ (["potential", "kinetic", "total"]);

/** The energy of the last few hundred frames. */
export class Plot {
  /** @type {{time: number, kinetic: number, potential: number, total: number}[]} */
  samples = [];

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
  }

  clear() {
    this.samples = [];
  }

  /** @param {Header} header */
  add({ time, kinetic, potential }) {
    if (kinetic === null || potential === null || time === this.samples.at(-1)?.time) return;
    this.samples.push({ time, kinetic, potential, total: kinetic + potential });
    if (this.samples.length > SAMPLES) this.samples.shift();
  }

  draw() {
    const { canvas, samples } = this;
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    fitPixels(canvas);
    pen.clearRect(0, 0, canvas.width, canvas.height);
    if (samples.length < 2) return;

    const values = samples.flatMap((sample) => CURVES.map((curve) => sample[curve]));
    const [low, high] = [Math.min(0, ...values), Math.max(0, ...values)];
    const [start, end] = [samples[0].time, samples[samples.length - 1].time];
    const style = getComputedStyle(canvas);
    /** @param {string} color @param {number[][]} points times and energies */
    function stroke(color, points) {
      pen.strokeStyle = style.getPropertyValue(`--${color}`);
      pen.beginPath();
      for (const [time, energy] of points) {
        pen.lineTo((canvas.width * (time - start)) / (end - start), canvas.height * (0.9 - (0.8 * (energy - low)) / (high - low || 1)));
      }
      pen.stroke();
    }
    pen.lineWidth = 1.5 * devicePixelRatio;
    stroke("edge", [[start, 0], [end, 0]]);
    for (const curve of CURVES) stroke(curve, samples.map((sample) => [sample.time, sample[curve]]));
  }
}
