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

  /** Returns the place in the world under the pointer. @param {MouseEvent} event */
  place(event) {
    const box = this.canvas.getBoundingClientRect();
    return {
      x: this.x + (event.clientX - box.left - box.width / 2) / this.scale,
      y: this.y - (event.clientY - box.top - box.height / 2) / this.scale,
    };
  }

  /** Pans until a place is under the pointer. @param {{x: number, y: number}} place @param {MouseEvent} event */
  bring(place, event) {
    const now = this.place(event);
    this.x += place.x - now.x;
    this.y += place.y - now.y;
  }

  /** Zooms about the pointer. @param {number} factor @param {MouseEvent} event */
  zoom(factor, event) {
    const place = this.place(event);
    this.scale = Math.min(Math.max(this.scale * factor, 1e-9), 1e9);
    this.bring(place, event);
  }
}
