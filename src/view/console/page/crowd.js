// The half of the page that shows one session's people, and lets the tutor pick among them.

import { button, byId, make, say, typed } from "./dom.js";
import { Legend } from "./legend.js";
import { CrowdMap } from "./map.js";
import { isAdding, watchMap } from "./map_input.js";
import { EVERYONE, isWithin, population, readRange, those } from "./selection.js";

/** @import {Person, Plan, State} from "./types.js" */
/** @import {Picked} from "./selection.js" */

// More rows or populations than this go into a menu.
const MOST_BUTTONS = 8;

export class Crowd {
  /**
   * @param {Plan} plan @param {Person[]} people
   * @param {(person: Person) => string} caption @param {(message: string) => void} complain
   */
  constructor(plan, people, caption, complain) {
    this.ending = new AbortController();
    const { signal } = this.ending;
    this.legend = new Legend(plan, (state, event) => this.pick((person) => person.state === state, isAdding(event)));
    this.map = new CrowdMap(typed("map", HTMLCanvasElement), plan, (state) => this.legend.colour(state), caption);
    /** @type {Map<HTMLElement, Picked>} */
    this.groupButtons = new Map();
    /** The level that the visitor was last on. @type {number | undefined} */
    this.visitorLevel = undefined;
    this.offerGroups(plan, people);
    this.offerLevels(plan, signal);
    watchMap(this.map, this, signal);
    byId("picking").addEventListener("submit", () => this.pickTyped(complain), { signal });
    const sizes = new ResizeObserver(() => this.map.redraw());
    sizes.observe(this.map.canvas);
    signal.addEventListener("abort", () => sizes.disconnect());
    this.pickEveryone();
  }

  close() {
    this.ending.abort();
    typed("typed", HTMLInputElement).value = "";
  }

  /** @param {Plan} plan @param {Person[]} people */
  offerGroups(plan, people) {
    const rows = [...new Set(people.flatMap((person) => person.row ?? []))].sort((a, b) => a - b);
    /** @type {[string, Picked][]} */
    const groups = plan.populations.map((name, index) => [name, population(name, index)]);
    for (const row of rows) groups.push([`Row ${row}`, those(people, (person) => person.row === row)]);
    /** @param {Picked} group @param {boolean} adds */
    const choose = (group, adds) => (group !== EVERYONE && this.isAdding(adds) ? this.pick(group.has, true) : this.set(group));
    const hasMenu = groups.length > MOST_BUTTONS;
    for (const [label, group] of [/** @type {const} */ (["Everyone", EVERYONE]), ...(hasMenu ? [] : groups)])
      this.groupButtons.set(button(label, (event) => choose(group, isAdding(event))), group);
    byId("groups").replaceChildren(...this.groupButtons.keys());
    if (!hasMenu) return;
    const title = rows.length > 0 ? "Row" : "Population";
    const menu = make("select", make("option", `${title}…`), ...groups.map(([label]) => make("option", label)));
    menu.setAttribute("aria-label", title);
    menu.addEventListener("change", () => {
      const index = menu.selectedIndex;
      if (index > 0) choose(groups[index - 1][1], false);
      menu.selectedIndex = index;
    });
    byId("groups").append(menu);
  }

  /** @param {Plan} plan @param {AbortSignal} signal */
  offerLevels(plan, signal) {
    const menu = typed("level", HTMLSelectElement);
    menu.hidden = plan.levels.length < 2;
    menu.replaceChildren(...plan.levels.map((level) => make("option", `Level ${level.name}`)));
    menu.addEventListener("change", () => {
      this.map.level = menu.selectedIndex;
      this.map.redraw();
    }, { signal });
  }

  /** @param {boolean} byKey */
  isAdding(byKey) {
    return this.map.picked !== EVERYONE && (byKey || byId("adding").getAttribute("aria-pressed") === "true");
  }

  /** @param {Picked} picked */
  set(picked) {
    this.map.picked = picked;
    say(byId("picked"), picked.label);
    for (const [element, group] of this.groupButtons) element.setAttribute("aria-pressed", String(picked.who.includes(group.who[0])));
    for (const menu of byId("groups").querySelectorAll("select")) menu.selectedIndex = 0;
    this.map.redraw();
  }

  pickEveryone() {
    this.set(EVERYONE);
  }

  /** Adding those who are all picked already drops them. @param {(person: Person) => boolean} isMeant @param {boolean} adds */
  pick(isMeant, adds) {
    const { people, picked } = this.map;
    const drops = people.filter(isMeant).every(picked.has);
    this.set(those(people, this.isAdding(adds) ? (person) => (isMeant(person) ? !drops : picked.has(person)) : isMeant));
  }

  /** @param {(message: string) => void} complain */
  pickTyped(complain) {
    const parts = typed("typed", HTMLInputElement).value.split(/[,;]/).filter((part) => part.trim() !== "");
    const ranges = parts.map(readRange);
    const wrong = ranges.findIndex((range) => range === null || !this.map.people.some((person) => isWithin(range, person)));
    if (wrong >= 0) complain(`Nobody here is “${parts[wrong].trim()}”. Type ids, as 3, 7-9${this.map.plan.seated ? ", or row 2" : ""}.`);
    else if (ranges.length > 0) this.pick((person) => ranges.some((range) => range !== null && isWithin(range, person)), false);
  }

  /** @param {State} state */
  show({ people, visitor }) {
    Object.assign(this.map, { people, visitor });
    // The view follows the visitor to another level, and is otherwise the tutor's to choose.
    if (visitor?.level !== undefined && visitor.level !== this.visitorLevel)
      this.map.level = this.visitorLevel = typed("level", HTMLSelectElement).selectedIndex = visitor.level;
    this.legend.count(people);
    this.map.redraw();
  }
}
