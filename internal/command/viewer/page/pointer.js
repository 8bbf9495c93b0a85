/** @import {Camera} from "./camera.js" */
/** @import {Command} from "./wire.js" */

const REACH = 4; // pixels by which a click may miss

/**
 * Lets the pointer pan, zoom and drag. Only the server knows what a press has hit, so this returns
 * the function that takes its answers. A drag waits for the answer to the last, so that none queue
 * up behind slow steps.
 * @param {Camera} camera
 * @param {(command: Command) => void} send
 * @param {() => void} redraw
 * @returns {(holding: boolean) => void}
 */
export function followPointer(camera, send, redraw) {
  const { canvas } = camera;
  /** @type {{mode: "grab" | "drag" | "pan", from: {x: number, y: number}, last: PointerEvent, lifted?: boolean} | null} */
  let press = null;
  let moved = false;
  let waiting = false;

  function follow() {
    if (press?.mode === "drag" && moved && !waiting) {
      send({ do: "drag", ...camera.place(press.last) });
      [moved, waiting] = [false, true];
    }
    if (press?.mode === "pan") {
      camera.bring(press.from, press.last);
      redraw();
    }
  }

  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    const grabs = event.button === 0 && !event.shiftKey;
    press = { mode: grabs ? "grab" : "pan", from: camera.place(event), last: event };
    if (grabs) send({ do: "grab", ...press.from, reach: REACH / camera.scale });
  });
  canvas.addEventListener("pointermove", (event) => {
    if (press && !press.lifted) press.last = event;
    moved = true;
    follow();
  });
  canvas.addEventListener("lostpointercapture", () => {
    if (press?.mode === "grab") press.lifted = true; // a quick flick still pans, once the answer is in
    else press = null;
    send({ do: "release" });
  });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : event.deltaY * 30;
    camera.zoom(Math.exp(-pixels / 500), event);
    redraw();
  }, { passive: false });

  return (holding) => {
    waiting = false;
    if (press?.mode === "grab") press.mode = holding ? "drag" : "pan";
    follow();
    if (press?.lifted) press = null;
  };
}
