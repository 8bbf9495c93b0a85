import { element } from "./dom.js";

/** @import {Camera} from "./camera.js" */
/** @import {Link} from "./wire.js" */

const STRIDE = 40; // pixels that an arrow pans
const FINE_STRIDE = 4; // with Shift
const ZOOM = 1.25;
const REACH = 200; // pixels from the crosshair, since keys cannot aim as a mouse can

/** @type {Record<string, string>} */
const BUTTONS = { " ": "play", s: "step", r: "reset", f: "fit", escape: "deselect" };
/** @type {Record<string, number[]>} */
const ARROWS = { arrowleft: [-1, 0], arrowright: [1, 0], arrowup: [0, 1], arrowdown: [0, -1] };
/** @type {Record<string, number>} */
const ZOOMS = { "+": ZOOM, "=": ZOOM, "-": 1 / ZOOM, _: 1 / ZOOM };

/**
 * Lets keys press the buttons, pan, zoom and inspect.
 * @param {Camera} camera
 * @param {Link} link
 * @param {() => void} redraw
 */
export function followKeyboard(camera, { ask, send }, redraw) {
  /** Reports whether the key has a use at the crosshair. @param {string} key @param {boolean} fine */
  function aim(key, fine) {
    if (key in ARROWS) {
      const stride = (fine ? FINE_STRIDE : STRIDE) / camera.scale;
      camera.x += ARROWS[key][0] * stride;
      camera.y += ARROWS[key][1] * stride;
    } else if (key in ZOOMS) {
      camera.zoom(ZOOMS[key]);
    } else if (key === "i") {
      ask({ do: "grab", x: camera.x, y: camera.y, reach: REACH / camera.scale });
      send({ do: "inspect" });
    } else {
      return false;
    }
    return true;
  }

  addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (event.ctrlKey || event.metaKey || event.altKey || belongsToControl(key, event.target)) return;
    if (key in BUTTONS) {
      event.preventDefault();
      element(BUTTONS[key]).click();
    } else if (aim(key, event.shiftKey)) {
      event.preventDefault();
      element("crosshair").hidden = false;
      redraw();
    }
  });
  camera.canvas.addEventListener("pointerdown", () => (element("crosshair").hidden = true));

  // A control that was clicked does not keep the space bar or the arrows.
  addEventListener("click", (event) => {
    if (event.detail > 0) setTimeout(() => /** @type {HTMLElement | null} */ (document.activeElement)?.blur());
  });
}

/** @param {string} key @param {EventTarget | null} focused */
function belongsToControl(key, focused) {
  return focused instanceof Element && (key === " " ? focused.matches("button, input") : key in ARROWS && focused.matches("[type=radio]"));
}
