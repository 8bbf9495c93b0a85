// What the page says of the run, in words.

import { element, make, write } from "./dom.js";
import { quantity, roundUp } from "./numbers.js";

/** @import {Header} from "./wire.js" */

/** @param {string} text empty for none */
export function showProblem(text) {
  write("problem", text);
  element("problem").hidden = text === "";
}

/** Turns on or off the controls that need the server. @param {boolean} connected */
export function showConnection(connected) {
  for (const control of document.querySelectorAll("[data-live]")) control.toggleAttribute("disabled", !connected);
  showProblem(connected ? "" : "Not connected. This page goes on when scree view runs again.");
}

/** @param {number} scale pixels to the metre */
export function showRuler(scale) {
  const length = roundUp(60 / scale);
  element("ruler").style.width = `${length * scale}px`;
  write("ruler", quantity(length, "m"));
}

/** @param {Header} header */
export function showStatus(header) {
  const { kinetic, potential, inspected = [] } = header;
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
  showTimings(header);
  element("body").hidden = inspected.length === 0;
  element("inspector").replaceChildren(...inspected.flatMap(([name, value]) => [make("dt", name), make("dd", value)]));
}

/** @param {Header} header */
function showTimings({ timings = [] }) {
  const total = timings.reduce((sum, { ms }) => sum + ms, 0);
  write("cost", `${total.toFixed(2)} ms`);
  element("timings").replaceChildren(
    ...timings.flatMap(({ name, ms }) => [make("dt", name), make("dd", `${ms.toFixed(2)} ms`, { share: String(ms / total || 0) })]),
  );
}
