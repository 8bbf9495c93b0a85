import { quantity, roundUp } from "./numbers.js";

/** @import {Header} from "./wire.js" */

const SAMPLES = 600;
const CURVES = /** @type {const} */ (["potential", "kinetic", "total"]);
const MARGIN = { left: 64, right: 20, top: 10, bottom: 22 }; // pixels
const TICK_DIGITS = 12; // ticks are round, so this only hides the error of their arithmetic

/** The energy of the last few hundred frames. */
export class Plot {
  /** @type {{time: number, kinetic: number, potential: number, total: number}[]} */
  samples = [];

  /** @param {Element} svg */
  constructor(svg) {
    this.svg = svg;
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
    const { svg, samples } = this;
    const values = samples.flatMap((sample) => CURVES.map((curve) => sample[curve]));
    const [least, most] = [Math.min(0, ...values), Math.max(0, ...values)];
    const joules = roundUp((most - least || 1) / 4);
    const [low, high] = [joules * Math.floor(least / joules), joules * Math.ceil(most / joules) || (least < 0 ? 0 : 1)];
    const start = samples[0]?.time ?? 0;
    const end = samples.length > 1 ? samples[samples.length - 1].time : start + 1;
    const [left, right, top, bottom] = [MARGIN.left, svg.clientWidth - MARGIN.right, MARGIN.top, svg.clientHeight - MARGIN.bottom];
    /** @param {number} time */
    const x = (time) => left + ((right - left) * (time - start)) / (end - start);
    /** @param {number} energy */
    const y = (energy) => bottom - ((bottom - top) * (energy - low)) / (high - low);

    svg.replaceChildren(
      ...multiples(joules, low, high).flatMap((energy) => [
        shape("line", { x1: left, x2: right, y1: y(energy), y2: y(energy) }),
        shape("text", { class: "energy", x: left - 5, y: y(energy) }, quantity(energy, "J", TICK_DIGITS)),
      ]),
      ...timeTicks(start, end).flatMap((time) => [
        shape("line", { x1: x(time), x2: x(time), y1: top, y2: bottom + 3 }),
        shape("text", { class: "time", x: x(time), y: bottom + 12 }, quantity(time, "s", TICK_DIGITS)),
      ]),
      ...CURVES.map((curve) => shape("polyline", { class: curve, points: samples.map((s) => `${x(s.time).toFixed(1)},${y(s[curve]).toFixed(1)}`).join(" ") })),
    );
  }
}

/** Returns from two to four round times: enough to tell the scale, and few enough to fit. @param {number} start @param {number} end */
function timeTicks(start, end) {
  const ticks = multiples(roundUp((end - start) / 5), start, end);
  return ticks.length > 4 ? ticks.filter((_, i) => i % 2 === 0) : ticks;
}

/** @param {number} step @param {number} low @param {number} high */
function multiples(step, low, high) {
  const slack = 1e-6; // keeps an end that is a multiple, but for rounding
  const first = Math.ceil(low / step - slack);
  return Array.from({ length: Math.floor(high / step + slack) - first + 1 }, (_, i) => (first + i) * step);
}

/** @param {string} tag @param {Record<string, string | number>} attributes */
function shape(tag, attributes, text = "") {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.textContent = text;
  return node;
}
