// Which part of the plan the canvas shows. The plan's y points up, and the screen's down.

/** @import {Point} from "./types.js" */

const MARGIN = 14; // px
const MOST_PIXELS_PER_METRE = 200;

export class Viewport {
  /** @param {HTMLCanvasElement} canvas @param {number[][]} rings all that there is to see, as x, y, x, y… */
  constructor(canvas, rings) {
    this.canvas = canvas;
    this.low = { x: Infinity, y: Infinity };
    this.high = { x: -Infinity, y: -Infinity };
    for (const ring of rings) {
      for (let i = 0; i < ring.length; i += 2) {
        this.low = { x: Math.min(this.low.x, ring[i]), y: Math.min(this.low.y, ring[i + 1]) };
        this.high = { x: Math.max(this.high.x, ring[i]), y: Math.max(this.high.y, ring[i + 1]) };
      }
    }
    this.width = this.height = this.fittingScale = this.zoom = 1;
    this.centre = this.low;
    this.measure();
    this.fit();
  }

  measure() {
    this.width = this.canvas.clientWidth;
    this.height = this.canvas.clientHeight;
    this.fittingScale = Math.min(
      Math.max(this.width - 2 * MARGIN, 1) / (this.high.x - this.low.x),
      Math.max(this.height - 2 * MARGIN, 1) / (this.high.y - this.low.y));
  }

  fit() {
    this.zoom = 1;
    this.centre = { x: (this.low.x + this.high.x) / 2, y: (this.low.y + this.high.y) / 2 };
  }

  /** Pixels per metre. */
  get scale() {
    return this.fittingScale * this.zoom;
  }

  /** @param {Point} place */
  toScreen({ x, y }) {
    return { x: this.width / 2 + (x - this.centre.x) * this.scale, y: this.height / 2 - (y - this.centre.y) * this.scale };
  }

  /** @param {Point} pixel */
  toPlan({ x, y }) {
    return { x: this.centre.x + (x - this.width / 2) / this.scale, y: this.centre.y - (y - this.height / 2) / this.scale };
  }

  /** @param {Point} pixel @param {number} slack in pixels */
  shows({ x, y }, slack) {
    return x > -slack && y > -slack && x < this.width + slack && y < this.height + slack;
  }

  /**
   * Zooms by the factor, and brings the place to the pixel as far as the plan stays in view.
   * @param {Point} place @param {Point} pixel @param {number} factor
   */
  hold(place, pixel, factor) {
    this.zoom = Math.max(1, Math.min(this.zoom * factor, MOST_PIXELS_PER_METRE / this.fittingScale));
    const there = this.toPlan(pixel);
    this.centre = {
      x: Math.min(Math.max(this.centre.x + place.x - there.x, this.low.x), this.high.x),
      y: Math.min(Math.max(this.centre.y + place.y - there.y, this.low.y), this.high.y),
    };
  }

  /** @param {Point} place @param {number} factor */
  centreOn(place, factor) {
    this.hold(place, { x: this.width / 2, y: this.height / 2 }, factor);
    if (this.zoom === 1) this.fit();
  }
}
