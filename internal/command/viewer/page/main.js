import { Camera } from "./camera.js";
import { element, roundUp, showProblem, showRuler, showStatus } from "./panel.js";
import { Plot } from "./plot.js";
import { followPointer } from "./pointer.js";
import { Renderer } from "./renderer.js";
import { connect } from "./wire.js";

/** @import {Frame, Header} from "./wire.js" */

addEventListener("error", (event) => showProblem(event.message));

const canvas = /** @type {HTMLCanvasElement} */ (element("world"));
const camera = new Camera(canvas);
const renderer = new Renderer(camera);
const plot = new Plot(/** @type {HTMLCanvasElement} */ (element("plot")));

/** @type {Header | undefined} */
let shown;
let top = 1; // of the colour scale
let peak = 0; // the most that it has needed
let fitted = false;
let drawing = false;
let fresh = false; // a frame has come that is not drawn yet

const send = connect({
  open() {
    plot.clear();
    sendStyle();
    send({ do: "next" });
  },
  frame: receive,
  grabbed: (holding) => grabbed(holding),
  lost: () => showProblem("Not connected. This page goes on when scree view runs again."),
});
const grabbed = followPointer(camera, send, redraw);

/** @param {Frame} frame */
function receive(frame) {
  const { header } = frame;
  const reloaded = header.generation !== shown?.generation;
  if (reloaded) plot.clear();
  rescale(header.top ?? 0, reloaded || header.color !== shown?.color);
  if (!fitted && header.bodies > 0) {
    camera.fit(header.bounds);
    fitted = true;
  }
  shown = header;
  renderer.load(frame);
  plot.add(header);
  fresh = true;
  redraw();
}

/**
 * The scale holds still until it is well off, so that colours do not flicker, and stays within sight
 * of its peak, so that a pile at rest looks it.
 * @param {number} needed @param {boolean} anew
 */
function rescale(needed, anew) {
  const wanted = Math.max(needed, anew ? 0 : peak / 20);
  if (anew) [top, peak] = [1, 0];
  if (wanted > 0 && (peak === 0 || wanted > 1.2 * top || wanted < top / 5)) top = roundUp(wanted);
  peak = Math.max(peak, needed);
}

// A hidden tab gets no animation frames, and so asks the server for nothing.
function redraw() {
  if (drawing) return;
  drawing = true;
  requestAnimationFrame(() => {
    drawing = false;
    if (!shown) return;
    if (fresh) {
      send({ do: "next" });
      showStatus(shown, top);
    }
    fresh = false;
    renderer.draw(shown, top);
    plot.draw();
    showRuler(camera.scale);
  });
}

function sendStyle() {
  const color = /** @type {HTMLInputElement} */ (document.querySelector("#colors :checked"));
  const chains = /** @type {HTMLInputElement} */ (element("chains"));
  send({ do: "style", color: color.value, chains: chains.checked });
}

element("colors").onchange = element("chains").onchange = sendStyle;
element("play").onclick = () => send({ do: shown?.playing ? "pause" : "play" });
element("step").onclick = () => send({ do: "step" });
element("reset").onclick = () => send({ do: "reset" });
element("fit").onclick = () => {
  if (shown) camera.fit(shown.bounds);
  redraw();
};

/** @type {Record<string, string>} */
const KEYS = { " ": "play", s: "step", r: "reset", f: "fit" };
addEventListener("keydown", (event) => {
  const id = KEYS[event.key.toLowerCase()];
  const pressesControl = event.key === " " && event.target !== document.body;
  if (id && !pressesControl && !event.ctrlKey && !event.metaKey && !event.altKey) element(id).click();
});

// A control that was clicked does not keep the space bar.
addEventListener("click", (event) => {
  if (event.detail > 0) setTimeout(() => /** @type {HTMLElement | null} */ (document.activeElement)?.blur());
});

new ResizeObserver(redraw).observe(canvas);
canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
canvas.addEventListener("webglcontextrestored", () => location.reload());
