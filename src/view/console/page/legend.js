// Gives each state a colour, and lists the states with how many are in each.

import { button, byId, make, say, spaced } from "./dom.js";

/** @import {Person, Plan} from "./types.js" */

// Okabe and Ito's colours for colour-blind readers, and some of Paul Tol's.
const SEATED = { watch: "#a6d4f2", smile: "#8fd9bf", nod: "#009e73", look_away: "#c4c9cf", frown: "#f0b64d", shake: "#d55e00" };
const WALKING = { walk: "#0072b2", idle: "#9aa3ad" };
const OTHERS = ["#cc79a7", "#f0e442", "#009e73", "#e69f00", "#56b4e9", "#d55e00", "#882255", "#332288", "#999933", "#663300"];

export class Legend {
  /** @param {Plan} plan @param {(state: string, event: MouseEvent) => void} pick */
  constructor({ seated, rules }, pick) {
    this.pick = pick;
    this.fixed = new Map(Object.entries(seated ? SEATED : WALKING));
    this.spare = OTHERS.filter((colour) => ![...this.fixed.values()].includes(colour));
    // Those that take the spare colours. With the rules first, these look the same on every screen.
    this.others = [...rules];
    /** @type {Map<string, {colour: string, count: HTMLElement}>} */
    this.keys = new Map();
    byId("legend").replaceChildren();
    if (seated) for (const state of this.fixed.keys()) this.colour(state);
  }

  /** A state stays listed once it has been seen, so that the list holds still. @param {string} state */
  colour(state) {
    const known = this.keys.get(state);
    if (known !== undefined) return known.colour;
    if (!this.fixed.has(state) && !this.others.includes(state)) this.others.push(state);
    const place = this.others.indexOf(state);
    const colour = this.fixed.get(state) ?? this.spare[place] ?? `hsl(${place * 137.5}, 60%, 65%)`;
    const [swatch, count] = [make("i"), make("b", "0")];
    const key = button(spaced(state), (event) => this.pick(state, event));
    swatch.style.background = colour;
    key.prepend(swatch);
    key.append(count);
    byId("legend").append(key);
    this.keys.set(state, { colour, count });
    return colour;
  }

  /** @param {Person[]} people */
  count(people) {
    /** @type {Map<string, number>} */
    const counts = new Map();
    for (const { state } of people) counts.set(state, (counts.get(state) ?? 0) + 1);
    for (const state of counts.keys()) this.colour(state);
    for (const [state, key] of this.keys) say(key.count, String(counts.get(state) ?? 0));
  }
}
