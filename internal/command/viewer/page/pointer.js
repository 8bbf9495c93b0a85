/** @import {Camera, Place, Spot} from "./camera.js" */
/** @import {Link} from "./wire.js" */

/**
 * @typedef {object} Press
 * @property {"asking" | "pull" | "pan"} mode what moving does; only the server knows what was hit
 * @property {Spot} start
 * @property {Spot} last
 * @property {Place} from
 * @property {boolean} click it has not moved yet, by more than a hand shakes
 * @property {boolean} [lifted]
 */

const REACH = 4; // pixels by which a click may miss
const SHAKE = 5; // pixels that a click may move
const FINGER = 2; // times as much of both, for a touch

/** @param {Spot} a @param {Spot} b */
const distance = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
/** @param {Spot} a @param {Spot} b @returns {Spot} */
const midway = (a, b) => ({ clientX: (a.clientX + b.clientX) / 2, clientY: (a.clientY + b.clientY) / 2 });
/** @param {PointerEvent} event */
const bluntness = (event) => (event.pointerType === "touch" ? FINGER : 1);

/**
 * Lets pointers inspect, pull, pan and zoom.
 * @param {Camera} camera
 * @param {Link} link
 * @param {() => void} redraw
 */
export function followPointer(camera, { ask, send }, redraw) {
  const { canvas } = camera;
  /** @type {Map<number, Spot>} */
  const down = new Map();
  /** @type {Press | null} */
  let press = null;
  let pulling = false;

  /** @param {Press} p */
  function follow(p) {
    if (p.click) return;
    if (p.mode === "pull") pull(p);
    if (p.mode === "pan") {
      camera.bring(p.from, p.last);
      redraw();
    }
  }

  /** Each drag waits for the answer to the last, so that none queue up behind slow steps. @param {Press} p */
  async function pull(p) {
    if (pulling || p !== press) return;
    const to = p.last;
    pulling = true;
    await ask({ do: "drag", ...camera.place(to) });
    pulling = false;
    if (press && press.last !== to) follow(press);
  }

  /** @param {Spot} from @param {Spot} to @param {Spot} other the finger that stayed */
  function pinch(from, to, other) {
    const place = camera.place(midway(from, other));
    camera.zoom(Math.max(distance(to, other), 1) / Math.max(distance(from, other), 1));
    camera.bring(place, midway(to, other));
    redraw();
  }

  canvas.addEventListener("pointerdown", async (event) => {
    canvas.setPointerCapture(event.pointerId);
    down.set(event.pointerId, event);
    if (down.size > 1) {
      press = null;
      send({ do: "release" });
      return;
    }
    const grabs = event.button === 0 && !event.shiftKey;
    /** @type {Press} */
    const p = { mode: grabs ? "asking" : "pan", start: event, last: event, from: camera.place(event), click: grabs };
    press = p;
    if (!grabs) return;
    p.mode = (await ask({ do: "grab", ...p.from, reach: (REACH * bluntness(event)) / camera.scale })) ? "pull" : "pan";
    if (p === press || p.lifted) follow(p); // a quick flick still pans
  });
  canvas.addEventListener("pointermove", (event) => {
    const before = down.get(event.pointerId);
    if (!before) return;
    const other = [...down.values()].find((spot) => spot !== before);
    down.set(event.pointerId, event);
    if (other) {
      pinch(before, event, other);
    } else if (press) {
      press.last = event;
      press.click &&= distance(press.start, event) <= SHAKE * bluntness(event);
      follow(press);
    }
  });
  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    canvas.addEventListener(type, (event) => {
      down.delete(event.pointerId);
      if (!press) return;
      send({ do: press.click && type === "pointerup" ? "inspect" : "release" });
      press.lifted = true;
      press = null;
    });
  }
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : event.deltaY * 30;
    // A pinch on a touchpad comes as a wheel with Ctrl, in small steps; a real wheel's are large.
    const pinched = event.ctrlKey && Math.abs(pixels) < 50;
    camera.zoom(Math.exp(-pixels / (pinched ? 100 : 500)), event);
    redraw();
  }, { passive: false });
}
