// The pad on which valence runs to the right, and arousal upward.

import { byId, claimTouch, say } from "./dom.js";

const [POINTER_STEPS, KEY_STEP] = [10, 0.25];
/** @type {Record<string, number[] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** @param {number} value */
const bounded = (value) => Math.round(100 * Math.max(-1, Math.min(1, value))) / 100;

/** @param {(valence: number, arousal: number) => void} set is called on letting go, or on Enter */
export function watchPad(set) {
  const [pad, knob] = [byId("pad"), byId("knob")];
  let [valence, arousal] = [0, 0];
  /** @param {number} x @param {number} y */
  const moveTo = (x, y) => {
    [valence, arousal] = [bounded(x), bounded(y)];
    knob.style.left = `${50 + 50 * valence}%`;
    knob.style.top = `${50 - 50 * arousal}%`;
    say(byId("pad-value"), `valence ${valence}, arousal ${arousal}`);
  };
  /** @param {PointerEvent} event */
  const follow = (event) => {
    if (!pad.hasPointerCapture(event.pointerId)) return false;
    const box = pad.getBoundingClientRect();
    /** @param {number} share */
    const stepped = (share) => Math.round((2 * share - 1) * POINTER_STEPS) / POINTER_STEPS;
    moveTo(stepped((event.clientX - box.left) / box.width), stepped((box.bottom - event.clientY) / box.height));
    return true;
  };
  pad.addEventListener("pointerdown", (event) => {
    if (event.button === 0) pad.setPointerCapture(event.pointerId);
    follow(event);
  });
  pad.addEventListener("touchstart", claimTouch, { passive: false });
  pad.addEventListener("pointermove", follow);
  pad.addEventListener("pointerup", (event) => {
    if (follow(event)) set(valence, arousal);
  });
  pad.addEventListener("keydown", (event) => {
    const way = ARROWS[event.key];
    if (way !== undefined) moveTo(valence + KEY_STEP * way[0], arousal + KEY_STEP * way[1]);
    else if (event.key !== "Enter" && event.key !== " ") return;
    else if (!event.repeat) set(valence, arousal);
    event.preventDefault();
  });
  moveTo(0, 0);
}
