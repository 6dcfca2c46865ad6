// Draws the floor, the people and the visitor.

import { EVERYONE } from "./selection.js";
import { Viewport } from "./viewport.js";

/** @import {Person, Plan, Point, Pose} from "./types.js" */
/** @typedef {CanvasRenderingContext2D} Pen */

const [INK, FAINT, ACCENT, FOCUS, VISITOR] = ["#1c2530", "#5b6776", "#1558b0", "#e08a00", "#6a2fc2"];
const [OUTSIDE, FLOOR, FLIGHT] = ["#dde2e8", "#fdfdfc", "#e9dfc6"];
const TURN = 2 * Math.PI;
// Radii in pixels, from which there is room for a heading, a face, a caption and an id.
const [FOR_HEADING, FOR_FACE, FOR_CAPTION, FOR_ID] = [4, 7, 10, 15];

/** @param {Pen} pen @param {Point} at @param {number} radius */
function circle(pen, at, radius) {
  pen.moveTo(at.x + radius, at.y);
  pen.arc(at.x, at.y, radius, 0, TURN);
}

/** @param {Pen} pen @param {string | null} fill @param {string | null} stroke @param {number} width @param {() => void} trace */
function paint(pen, fill, stroke, width, trace) {
  pen.beginPath();
  trace();
  pen.lineWidth = width;
  if (fill !== null) {
    pen.fillStyle = fill;
    pen.fill("evenodd");
  }
  if (stroke !== null) {
    pen.strokeStyle = stroke;
    pen.stroke();
  }
}

/** @param {Pen} pen @param {string} text @param {number} x @param {number} y @param {string} colour @param {number} [room] */
function write(pen, text, x, y, colour, room) {
  pen.lineWidth = 3;
  pen.strokeStyle = FLOOR;
  pen.strokeText(text, x, y, room);
  pen.fillStyle = colour;
  pen.fillText(text, x, y, room);
}

/** The face repeats what the colour says, for those who cannot tell the colours apart.
 * @param {Pen} pen @param {Person} person @param {Point} at @param {number} radius */
function drawFace(pen, person, at, radius) {
  const aside = person.state === "look_away" ? 0.3 * radius : 0;
  const bend = person.face === "smile" ? 1 : person.face === "frown" ? -1 : 0;
  paint(pen, INK, null, 1, () => {
    for (const side of [-1, 1]) circle(pen, { x: at.x + aside + side * 0.32 * radius, y: at.y - 0.2 * radius }, 0.11 * radius);
  });
  paint(pen, null, INK, Math.max(1, radius / 12), () => {
    const y = at.y + (0.38 - 0.1 * bend) * radius;
    pen.moveTo(at.x + aside - 0.35 * radius, y);
    pen.quadraticCurveTo(at.x + aside, y + 0.4 * bend * radius, at.x + aside + 0.35 * radius, y);
  });
}

export class CrowdMap {
  /**
   * @param {HTMLCanvasElement} canvas @param {Plan} plan
   * @param {(state: string) => string} colour @param {(person: Person) => string} caption
   */
  constructor(canvas, plan, colour, caption) {
    this.canvas = canvas;
    this.plan = plan;
    this.colour = colour;
    this.caption = caption;
    this.view = new Viewport(canvas, [...plan.levels.flatMap((level) => level.rings), ...plan.flights.map((flight) => flight.ring)]);
    this.level = 0;
    /** @type {Person[]} */
    this.people = [];
    /** @type {Pose | null} */
    this.visitor = null;
    this.picked = EVERYONE;
    /** The id that the keyboard is on. @type {number | null} */
    this.cursor = null;
    /** Two corners of the area that is being dragged. @type {Point[] | null} */
    this.area = null;
    this.isDue = false;
  }

  get onLevel() {
    return this.people.filter((person) => (person.level ?? 0) === this.level);
  }

  /** A person's, in pixels. */
  get radius() {
    const { scale } = this.view;
    if (this.plan.seated) return Math.max(0.26 * scale, Math.min(0.38 * scale, 3));
    return Math.max(0.23 * scale, this.people.length > 1500 * this.plan.levels.length ? 2 : FOR_HEADING);
  }

  redraw() {
    if (this.isDue) return;
    this.isDue = true;
    requestAnimationFrame(() => {
      this.isDue = false;
      const pen = this.canvas.getContext("2d");
      if (pen !== null) this.draw(pen);
    });
  }

  /** @param {Pen} pen */
  draw(pen) {
    const { canvas, view } = this;
    view.measure();
    const [width, height] = [Math.round(view.width * devicePixelRatio), Math.round(view.height * devicePixelRatio)];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    Object.assign(pen, { font: "11px system-ui, sans-serif", textAlign: "center", lineJoin: "round", lineCap: "round" });
    this.drawFloor(pen);
    this.drawPeople(pen);
    if (this.visitor !== null && (this.visitor.level ?? 0) === this.level) this.drawVisitor(pen, this.visitor);
    if (!this.plan.seated) this.drawScale(pen);
    if (this.area === null) return;
    const [from, to] = this.area.map((corner) => view.toScreen(corner));
    paint(pen, `${ACCENT}22`, ACCENT, 1.5, () => pen.rect(from.x, from.y, to.x - from.x, to.y - from.y));
  }

  /** @param {Pen} pen */
  drawFloor(pen) {
    /** @param {number[]} ring */
    const trace = (ring) => {
      for (let i = 0; i < ring.length; i += 2) {
        const at = this.view.toScreen({ x: ring[i], y: ring[i + 1] });
        if (i === 0) pen.moveTo(at.x, at.y);
        else pen.lineTo(at.x, at.y);
      }
      pen.closePath();
    };
    paint(pen, OUTSIDE, null, 1, () => pen.rect(0, 0, this.view.width, this.view.height));
    paint(pen, FLOOR, FAINT, 1.5, () => this.plan.levels[this.level].rings.forEach(trace));
    for (const flight of this.plan.flights)
      if (flight.levels.includes(this.level)) paint(pen, FLIGHT, FAINT, 1, () => trace(flight.ring));
  }

  /** @param {Pen} pen */
  drawPeople(pen) {
    const { radius, picked } = this;
    const seen = this.onLevel.map((person) => ({ person, at: this.view.toScreen(person) })).filter(({ at }) => this.view.shows(at, 3 * radius));
    const halo = radius + Math.min(5, radius);
    for (const { person, at } of picked === EVERYONE ? [] : seen)
      if (picked.has(person)) paint(pen, "#bcd6f8", radius < FOR_HEADING ? null : ACCENT, 2, () => circle(pen, at, halo));
    for (const { person, at } of seen) {
      if (radius >= FOR_HEADING) {
        this.drawPerson(pen, person, at, radius);
      } else {
        // Squares are several times quicker, which tells with thousands.
        pen.fillStyle = this.colour(person.state);
        pen.fillRect(at.x - radius, at.y - radius, 2 * radius, 2 * radius);
      }
    }
    const cursor = document.activeElement === this.canvas ? seen.find(({ person }) => person.id === this.cursor) : undefined;
    if (cursor !== undefined) paint(pen, null, FOCUS, 3, () => circle(pen, cursor.at, halo + 3));
  }

  /** @param {Pen} pen @param {Person} person @param {Point} at @param {number} radius */
  drawPerson(pen, person, at, radius) {
    if (!this.plan.seated && person.heading !== null) {
      const angle = (-person.heading * TURN) / 360;
      paint(pen, null, INK, 1.5, () => {
        pen.moveTo(at.x, at.y);
        pen.lineTo(at.x + 1.7 * radius * Math.cos(angle), at.y + 1.7 * radius * Math.sin(angle));
      });
    }
    paint(pen, this.colour(person.state), "#0007", 1, () => circle(pen, at, radius));
    if (person.face !== undefined && radius >= FOR_FACE) drawFace(pen, person, at, radius);
    if (radius >= FOR_ID) write(pen, String(person.id), at.x, at.y - radius - 7, FAINT);
    if (radius >= FOR_CAPTION) write(pen, this.caption(person), at.x, at.y + radius + 15, INK, 3.5 * radius);
  }

  /** @param {Pen} pen @param {Pose} visitor */
  drawVisitor(pen, visitor) {
    const at = this.view.toScreen(visitor);
    const radius = Math.max(0.8 * this.radius, 7);
    const angle = (-(visitor.heading ?? 0) * TURN) / 360;
    paint(pen, `${VISITOR}30`, null, 1, () => {
      pen.moveTo(at.x, at.y);
      pen.arc(at.x, at.y, 4.5 * radius, angle - 0.6, angle + 0.6);
    });
    paint(pen, VISITOR, "#fff", 2, () => circle(pen, at, radius));
    const isAbove = Math.sin(angle) > 0.5 || at.y + radius + 18 > this.view.height;
    pen.font = "600 12px system-ui, sans-serif";
    write(pen, "visitor", at.x, isAbove ? at.y - radius - 6 : at.y + radius + 14, VISITOR);
  }

  /** @param {Pen} pen */
  drawScale(pen) {
    const { scale, height } = this.view;
    const power = 10 ** Math.floor(Math.log10(120 / scale));
    const metres = power * ([5, 2].find((step) => step * power * scale <= 120) ?? 1);
    paint(pen, INK, FLOOR, 1, () => pen.rect(12, height - 12, metres * scale, 4));
    write(pen, `${Number(metres.toPrecision(1))} m`, 12 + (metres * scale) / 2, height - 17, INK);
  }
}
