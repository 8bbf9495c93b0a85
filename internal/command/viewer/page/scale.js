import { roundUp } from "./numbers.js";

/** @import {Header} from "./wire.js" */

/**
 * The range of the colour ramp. It holds still until it is well off, so that colours do not flicker,
 * and stays within sight of its peak, so that a pile at rest looks it.
 */
export class ColorScale {
  top = 1;
  peak = 0; // the most that it has needed
  subject = ""; // the run and the quantity that it is for

  /** @param {Header} header */
  follow(header) {
    const subject = JSON.stringify([header.scene, header.generation, header.color]);
    if (subject !== this.subject) Object.assign(this, new ColorScale(), { subject });
    const needed = header.top ?? 0;
    const wanted = Math.max(needed, this.peak / 20);
    if (wanted > 0 && (this.peak === 0 || wanted > 1.2 * this.top || wanted < this.top / 5)) this.top = roundUp(wanted);
    this.peak = Math.max(this.peak, needed);
  }
}
