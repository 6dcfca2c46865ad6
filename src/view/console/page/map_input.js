// Picks people on the map, and moves the view, by mouse, fingers and keys.

import { byId, claimTouch, say, spaced } from "./dom.js";

/** @import {Person, Point} from "./types.js" */
/** @import {CrowdMap} from "./map.js" */

/**
 * @typedef {object} Picker
 * @property {(isPicked: (person: Person) => boolean, adds: boolean) => void} pick
 * @property {() => void} pickEveryone
 */

const [DRAG_FROM, REACH] = [8, 22]; // px
const ZOOM_STEP = 1.6;
/** @type {Record<string, Point | undefined>} */
const ARROWS = { ArrowLeft: { x: -1, y: 0 }, ArrowRight: { x: 1, y: 0 }, ArrowUp: { x: 0, y: 1 }, ArrowDown: { x: 0, y: -1 } };

/** @param {Point} a @param {Point} b */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @param {MouseEvent | KeyboardEvent} event */
export const isAdding = (event) => event.shiftKey || event.ctrlKey || event.metaKey;

/** @param {Person[]} people @param {(person: Person) => number} cost Infinity for one who will not do */
function cheapest(people, cost) {
  let [best, least] = [/** @type {Person | undefined} */ (undefined), Infinity];
  for (const person of people) {
    const own = cost(person);
    if (own < least) [best, least] = [person, own];
  }
  return best;
}

/** @param {CrowdMap} map @param {Point} a @param {Point} b @returns {(person: Person) => boolean} */
const between = (map, a, b) => (person) =>
  (person.level ?? 0) === map.level && (person.x - a.x) * (person.x - b.x) <= 0 && (person.y - a.y) * (person.y - b.y) <= 0;

/** Toward those picked, or else the visitor, when it starts from the whole plan. @param {CrowdMap} map @param {number} factor */
function zoom(map, factor) {
  const subject = map.onLevel.find((person) => (map.picked.who[0] !== "everyone" && map.picked.has(person)) || person.id === map.cursor);
  map.view.centreOn(map.view.zoom === 1 ? (subject ?? map.visitor ?? map.view.centre) : map.view.centre, factor);
  map.redraw();
}

/** One pointer taps a person or drags an area. Two fingers, or another mouse button, move the view.
 * @param {CrowdMap} map @param {Picker} picker @param {AbortSignal} signal */
function watchPointers(map, picker, signal) {
  const { canvas, view } = map;
  /** @type {Map<number, Point>} */
  const pointers = new Map();
  /** Where a pick began, in pixels; null while the view is being moved. @type {Point | null} */
  let start = null;
  /** @param {MouseEvent} event */
  const pixelOf = (event) => ({ x: event.offsetX, y: event.offsetY });
  const grip = () => {
    const [a, b = a] = pointers.values();
    return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, span: Math.max(distance(a, b), 1) };
  };
  /** @param {PointerEvent} event */
  const release = (event) => {
    pointers.delete(event.pointerId);
    start = map.area = null;
    map.redraw();
  };
  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pixelOf(event));
    start = pointers.size === 1 && event.button === 0 ? pixelOf(event) : null;
    map.area = map.cursor = null;
  }, { signal });
  canvas.addEventListener("pointermove", (event) => {
    if (!pointers.has(event.pointerId)) return;
    const [before, pixel] = [grip(), pixelOf(event)];
    pointers.set(event.pointerId, pixel);
    if (start === null) view.hold(view.toPlan(before), grip(), grip().span / before.span);
    else if (map.area !== null || distance(start, pixel) > DRAG_FROM) map.area = [view.toPlan(start), view.toPlan(pixel)];
    map.redraw();
  }, { signal });
  canvas.addEventListener("pointerup", (event) => {
    if (map.area !== null) {
      picker.pick(between(map, map.area[0], map.area[1]), isAdding(event));
    } else if (start !== null) {
      const nearest = cheapest(map.onLevel, (person) => distance(view.toScreen(person), pixelOf(event)));
      if (nearest !== undefined && distance(view.toScreen(nearest), pixelOf(event)) < Math.max(REACH, 1.5 * map.radius))
        picker.pick((person) => person.id === nearest.id, isAdding(event));
    }
    release(event);
  }, { signal });
  canvas.addEventListener("pointercancel", release, { signal });
  canvas.addEventListener("touchstart", claimTouch, { signal, passive: false });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    view.hold(view.toPlan(pixelOf(event)), pixelOf(event), Math.exp(-pixels / 400));
    map.redraw();
  }, { signal, passive: false });
}

/** @param {Person[]} people @param {Person} from @param {Point} way */
const neighbour = (people, from, way) =>
  cheapest(people, (person) => {
    const [x, y] = [person.x - from.x, person.y - from.y];
    const ahead = x * way.x + y * way.y;
    return ahead > 0 ? ahead + 3 * Math.abs(x * way.y - y * way.x) : Infinity;
  }) ?? from;

/** @param {CrowdMap} map @param {Picker} picker @param {AbortSignal} signal */
function watchKeys(map, picker, signal) {
  /** Where the area that Shift spans began. @type {Point | null} */
  let corner = null;
  const current = () => map.onLevel.find((person) => person.id === map.cursor) ?? map.onLevel.find(map.picked.has) ?? map.onLevel[0];
  /** @param {Person | undefined} person */
  const moveTo = (person) => {
    if (person === undefined) return;
    map.cursor = person.id;
    if (!map.view.shows(map.view.toScreen(person), -REACH)) map.view.centreOn(person, 1);
    say(byId("spoken"), `${person.id}, ${person.row === null ? "" : `row ${person.row}, `}${spaced(person.state)}`);
    map.redraw();
  };
  map.canvas.addEventListener("keyup", (event) => {
    if (event.key === "Tab") moveTo(current());
  }, { signal });
  map.canvas.addEventListener("blur", () => map.redraw(), { signal });
  map.canvas.addEventListener("keydown", (event) => {
    const [here, way, key] = [current(), ARROWS[event.key], event.key.toLowerCase()];
    if (here === undefined || event.ctrlKey || event.metaKey || event.altKey) return;
    if (way !== undefined) {
      const there = neighbour(map.onLevel, here, way);
      corner = event.shiftKey ? (corner ?? here) : null;
      moveTo(there);
      if (corner !== null) picker.pick(between(map, corner, there), false);
    } else if (key === " " || key === "enter") picker.pick((person) => person.id === here.id, event.shiftKey);
    else if (key === "r" && here.row !== null) picker.pick((person) => person.row === here.row, event.shiftKey);
    else if (key === "a" || key === "escape") picker.pickEveryone();
    else if (key === "+" || key === "=" || key === "-") zoom(map, key === "-" ? 1 / ZOOM_STEP : ZOOM_STEP);
    else return;
    event.preventDefault();
  }, { signal });
}

/** @param {CrowdMap} map @param {Picker} picker @param {AbortSignal} signal ends it */
export function watchMap(map, picker, signal) {
  watchPointers(map, picker, signal);
  watchKeys(map, picker, signal);
  byId("zoom-in").addEventListener("click", () => zoom(map, ZOOM_STEP), { signal });
  byId("zoom-out").addEventListener("click", () => zoom(map, 1 / ZOOM_STEP), { signal });
  byId("fit").addEventListener("click", () => {
    map.view.fit();
    map.redraw();
  }, { signal });
}
