// Finds and makes elements. Text only ever enters the page as text.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 */
export function typed(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page lacks #${id}`);
  return found;
}

/** @param {string} id */
export const byId = (id) => typed(id, HTMLElement);

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {(string | Node)[]} children
 */
export function make(tag, ...children) {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}

/** @param {string} label @param {(event: MouseEvent) => void} act */
export function button(label, act) {
  const element = make("button", label);
  element.type = "button";
  element.addEventListener("click", act);
  return element;
}

/**
 * Leaves equal text alone, which a screen reader would otherwise say again.
 * @param {HTMLElement} element @param {string} text
 */
export function say(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Else the browser takes a quick drag for a fling, and spends the next tap on stopping it.
 * @param {TouchEvent} event
 */
export function claimTouch(event) {
  if (event.cancelable) event.preventDefault();
}

/** @param {number} seconds */
export function clock(seconds) {
  const whole = Math.floor(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

/** @param {string} name */
export const spaced = (name) => name.replace(/_/g, " ");
