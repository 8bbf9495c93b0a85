// All that the page says in words. Text from a scene only ever goes into textContent.

import { RAMP, SWATCHES } from "./shaders.js";

/** @import {Header} from "./wire.js" */

/** @type {Record<string, string>} */
const UNITS = { speed: "m/s", size: "m", pressure: "N/m" };

/** @param {string} id */
export function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** Leaves alone a text that is unchanged, so that it can be selected. @param {string} id @param {string} text */
function write(id, text) {
  if (element(id).textContent !== text) element(id).textContent = text;
}

/** @param {string} tag @param {string} text @param {Record<string, string>} [variables] for the style sheet */
function make(tag, text, variables = {}) {
  const node = document.createElement(tag);
  node.textContent = text;
  for (const [name, value] of Object.entries(variables)) node.style.setProperty(`--${name}`, value);
  return node;
}

/** @param {number | null} value @param {string} unit */
function quantity(value, unit) {
  if (value === null) return "–";
  const plain = value === 0 || (Math.abs(value) >= 1e-3 && Math.abs(value) < 1e7);
  return `${plain ? value.toLocaleString("en", { maximumSignificantDigits: 4 }) : value.toExponential(2)} ${unit}`;
}

/** Returns the least of 1, 2 or 5 times a power of ten that is at least a value. @param {number} value */
export function roundUp(value) {
  const power = 10 ** Math.floor(Math.log10(value));
  return power * ([1, 2, 5].find((m) => m * power >= value) ?? 10);
}

/** @param {string} text empty for none */
export function showProblem(text) {
  write("problem", text);
  element("problem").hidden = text === "";
}

/** @param {number} scale pixels to the metre */
export function showRuler(scale) {
  const length = roundUp(60 / scale);
  element("ruler").style.width = `${length * scale}px`;
  write("ruler", quantity(length, "m"));
}

/** @param {Header} header @param {number} top of the colour scale */
export function showStatus(header, top) {
  const { kinetic, potential } = header;
  document.title = `${header.title} · Scree`;
  write("title", header.title);
  write("play", header.playing ? "Pause" : "Play");
  write("bodies", header.bodies.toLocaleString("en"));
  write("steps", header.step.toLocaleString("en"));
  write("time", header.time.toFixed(header.time < 1 ? 4 : 2));
  write("kinetic", quantity(kinetic, "J"));
  write("potential", quantity(potential, "J"));
  write("total", quantity(kinetic === null || potential === null ? null : kinetic + potential, "J"));
  showProblem(header.problem);
  showLegend(header, top);
  showTimings(header);
  element("inspector").replaceChildren(...(header.inspected ?? []).flatMap(([name, value]) => [make("dt", name), make("dd", value)]));
}

/** @param {Header} header @param {number} top */
function showLegend({ color, materials = [] }, top) {
  element("scale").hidden = color === "material";
  element("materials").hidden = color !== "material";
  if (color === "material") {
    element("materials").replaceChildren(...materials.map((name, i) => make("li", name, { dot: SWATCHES[i % SWATCHES.length] })));
  } else {
    element("ramp").style.background = `linear-gradient(to right, ${RAMP})`;
    write("top", quantity(top, UNITS[color]));
  }
}

/** @param {Header} header */
function showTimings({ timings = [] }) {
  const total = timings.reduce((sum, { ms }) => sum + ms, 0);
  write("cost", `${total.toFixed(2)} ms`);
  element("timings").replaceChildren(
    ...timings.flatMap(({ name, ms }) => [make("dt", name), make("dd", `${ms.toFixed(2)} ms`, { share: String(ms / total || 0) })]),
  );
}
