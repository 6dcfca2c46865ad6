// Whom the tutor has picked, and how a timeline names them.

/** @import {Person} from "./types.js" */

/**
 * @typedef {object} Picked
 * @property {string[]} who a timeline's cell for each row that is needed
 * @property {string} label
 * @property {(person: Person) => boolean} has
 */

/** @type {Picked} */
export const EVERYONE = { who: ["everyone"], label: "everyone", has: () => true };

/** @param {string} name @param {number} index @returns {Picked} */
export const population = (name, index) => ({ who: [name], label: name, has: (person) => person.population === index });

/** Each run of consecutive numbers, as "3" or "7-9". @param {Iterable<number>} numbers */
function runs(numbers) {
  /** @type {number[][]} */
  const found = [];
  for (const number of [...numbers].sort((a, b) => a - b)) {
    const last = found[found.length - 1];
    if (last?.[1] === number - 1) last[1] = number;
    else found.push([number, number]);
  }
  return found.map(([first, last]) => (first === last ? `${first}` : `${first}-${last}`));
}

/** @param {string[]} who */
export function whoInWords(who) {
  const words = who.slice(0, 4).join(", ") + (who.length > 4 ? ", …" : "");
  return /^\d/.test(words) ? `${who.length === 1 && /^\d+$/.test(words) ? "id" : "ids"} ${words}` : words;
}

/**
 * Whole rows of seats are named as rows. A range never spans anyone else, such as the visitor.
 * @param {Person[]} people all who are there
 * @param {(person: Person) => boolean} isPicked
 * @returns {Picked}
 */
export function those(people, isPicked) {
  const members = people.filter(isPicked);
  const ids = new Set(members.map((person) => person.id));
  const rows = new Set(members.flatMap((person) => person.row ?? []));
  for (const person of people) if (person.row !== null && !ids.has(person.id)) rows.delete(person.row);
  const others = members.filter((person) => person.row === null || !rows.has(person.row));
  const who = [
    ...runs(rows).map((run) => `${run.includes("-") ? "rows" : "row"} ${run}`),
    ...runs(others.map((person) => person.id)),
  ];
  const label = ids.size === 0 ? "nobody" : (ids.size > 1 ? `${ids.size} people: ` : "") + whoInWords(who);
  return { who, label, has: (person) => ids.has(person.id) };
}

/**
 * Reads everyone, an id, a row, or a range of either. Gives null for anything else.
 * @param {string} text
 * @returns {{isRow: boolean, first: number, last: number} | null}
 */
export function readRange(text) {
  if (/^(everyone|everybody|all|\*|)$/i.test(text.trim())) return { isRow: false, first: 0, last: Infinity };
  const found = /^(rows?|members?|agents?|ids?|)[\s:=_#]*(\d+)(?:\.0+)?(?:\s*(?:-|–|:|\.\.|to)\s*(\d+))?$/i.exec(text.trim());
  if (found === null) return null;
  return { isRow: /^r/i.test(found[1]), first: Number(found[2]), last: Number(found[3] ?? found[2]) };
}

/** @param {{isRow: boolean, first: number, last: number}} range @param {Person} person */
export function isWithin(range, person) {
  const number = range.isRow ? person.row : person.id;
  return number !== null && number >= range.first && number <= range.last;
}
