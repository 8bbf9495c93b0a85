import { Camera } from "./camera.js";
import { element } from "./dom.js";
import { followKeyboard } from "./keyboard.js";
import { showLegend } from "./legend.js";
import { remember } from "./memory.js";
import { showConnection, showProblem, showRuler, showStatus } from "./panel.js";
import { Plot } from "./plot.js";
import { followPointer } from "./pointer.js";
import { Renderer } from "./renderer.js";
import { ColorScale } from "./scale.js";
import { connect } from "./wire.js";

/** @import {Frame, Header} from "./wire.js" */

addEventListener("error", (event) => showProblem(event.message));

const canvas = /** @type {HTMLCanvasElement} */ (element("world"));
const camera = new Camera(canvas);
const renderer = new Renderer(camera);
const plot = new Plot(element("plot"));
const colorScale = new ColorScale();
const style = { color: "speed", chains: false };
const fittedFor = { scene: "", resets: -1 };
remember("camera", camera, ["x", "y", "scale"]);
remember("colorScale", colorScale, ["top", "peak", "subject"]);
remember("style", style, ["color", "chains"]);
remember("fittedFor", fittedFor, ["scene", "resets"]);

/** @type {Header | undefined} */
let shown;
let drawing = false;
let fresh = false; // a frame has come that is not drawn yet

const link = connect({
  open() {
    showConnection(true);
    plot.clear();
    send({ do: "style", ...style });
    send({ do: "next" });
  },
  frame: receive,
  lost() {
    fresh = false;
    showConnection(false);
  },
});
const { send } = link;
followPointer(camera, link, redraw);
followKeyboard(camera, link, redraw);

/** @param {Frame} frame */
function receive(frame) {
  const { header } = frame;
  if (header.generation !== shown?.generation) plot.clear();
  if (header.bodies > 0) {
    // Fewer resets than before mean only that the server was started again.
    if (header.scene !== fittedFor.scene || header.resets > fittedFor.resets) camera.fit(header.bounds);
    Object.assign(fittedFor, { scene: header.scene, resets: header.resets });
  }
  shown = header;
  colorScale.follow(header);
  renderer.load(frame);
  plot.add(header);
  fresh = true;
  redraw();
}

// A hidden tab gets no animation frames, and so asks the server for nothing.
function redraw() {
  if (drawing) return;
  drawing = true;
  requestAnimationFrame(() => {
    drawing = false;
    if (!shown) return;
    plot.draw(); // first, since it measures the layout that the rest changes
    renderer.draw(shown, colorScale.top);
    if (fresh) {
      send({ do: "next" }); // which also tells the server what a click is about
      showStatus(shown);
    }
    fresh = false;
    showLegend(shown, colorScale.top, camera.scale);
    showRuler(camera.scale);
  });
}

const chains = /** @type {HTMLInputElement} */ (element("chains"));
chains.checked = style.chains;
chains.onchange = () => send({ do: "style", ...Object.assign(style, { chains: chains.checked }) });
for (const choice of element("colors").querySelectorAll("input")) {
  choice.checked = choice.value === style.color;
  choice.onchange = () => send({ do: "style", ...Object.assign(style, { color: choice.value }) });
}
element("play").onclick = () => send({ do: shown?.playing ? "pause" : "play" });
for (const verb of ["step", "reset", "deselect"]) element(verb).onclick = () => send({ do: verb });
element("fit").onclick = () => {
  if (shown) camera.fit(shown.bounds);
  redraw();
};

new ResizeObserver(redraw).observe(canvas);
canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
canvas.addEventListener("webglcontextrestored", () => location.reload());
