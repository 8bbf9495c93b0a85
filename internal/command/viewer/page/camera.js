/** @typedef {{x: number, y: number}} Place in the world, in metres */
/** @typedef {{clientX: number, clientY: number}} Spot on the screen, in CSS pixels */

/** Which part of the world a canvas shows. */
export class Camera {
  x = 0; // m, at the middle
  y = 0;
  scale = 50; // CSS pixels to the metre

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
  }

  /** @param {number[]} bounds */
  fit([left, bottom, right, top]) {
    this.x = (left + right) / 2;
    this.y = (bottom + top) / 2;
    const scale = 0.9 * Math.min(this.canvas.clientWidth / (right - left), this.canvas.clientHeight / (top - bottom));
    if (scale > 0 && Number.isFinite(scale)) this.scale = scale;
  }

  /** Returns the place in the world at a spot on the screen. @param {Spot} spot */
  place(spot) {
    const middle = this.middle();
    return { x: this.x + (spot.clientX - middle.clientX) / this.scale, y: this.y - (spot.clientY - middle.clientY) / this.scale };
  }

  /** @returns {Spot} */
  middle() {
    const box = this.canvas.getBoundingClientRect();
    return { clientX: box.left + box.width / 2, clientY: box.top + box.height / 2 };
  }

  /** Pans until a place is at a spot. @param {Place} place @param {Spot} spot */
  bring(place, spot) {
    const now = this.place(spot);
    this.x += place.x - now.x;
    this.y += place.y - now.y;
  }

  /** Zooms about a spot. @param {number} factor @param {Spot} spot */
  zoom(factor, spot = this.middle()) {
    const place = this.place(spot);
    this.scale = Math.min(Math.max(this.scale * factor, 1e-9), 1e9);
    this.bring(place, spot);
  }
}
