// The rows of the session's timeline: the scenario's own, and those that have been given.

import { byId, clock, make, say, spaced } from "./dom.js";
import { isWithin, readRange, whoInWords } from "./selection.js";

/** @import {Person} from "./types.js" */
/** @typedef {{time: number, who: string[], what: string, value: string, seconds: number}} Entry */

const MOST_LISTED = 300;

/** @param {string[]} cells */
export const csvLine = (cells) =>
  cells.map((cell) => (/^[\w .-]*$/.test(cell) ? cell : `"${cell.replace(/"/g, '""')}"`)).join(",") + "\n";

/** The server keeps a cell from being a spreadsheet's formula with an apostrophe. @param {string} cell */
const plain = (cell) => cell.replace(/^"([^]*)"$/, "$1").replace(/""/g, '"').replace(/^'(?=[=+\-@])/, "");

/**
 * Rows that differ only in `who` become one entry.
 * @param {string} csv as the server writes it, without a header
 */
function readEntries(csv) {
  /** @type {Entry[]} */
  const entries = [];
  const cells = Array.from(csv.matchAll(/("(?:[^"]|"")*"|[^,\n]*)[,\n]/g), (found) => plain(found[1]));
  for (let i = 0; i + 4 < cells.length; i += 5) {
    const entry = { time: +cells[i], who: [cells[i + 1]], what: cells[i + 2].toLowerCase(), value: cells[i + 3], seconds: +cells[i + 4] };
    const last = entries[entries.length - 1];
    if (last?.time === entry.time && last.what === entry.what && last.value === entry.value && last.seconds === entry.seconds)
      last.who.push(entry.who[0]);
    else entries.push(entry);
  }
  return entries;
}

/** @param {Entry} entry */
function inWords({ what, value, seconds }) {
  if (what === "note") return value;
  const span = seconds > 0 ? ` ${what === "cue" || what === "rule" ? "for" : "over"} ${seconds} s` : "";
  return (what === "attitude" ? spaced(value) : `${spaced(what)} ${spaced(value)}`) + span;
}

/** @param {Entry} entry */
function listItem(entry) {
  const isNote = entry.what === "note";
  const item = make("li", make("time", clock(entry.time)), make("span", inWords(entry)),
    make("small", isNote ? "note" : whoInWords(entry.who)));
  item.classList.toggle("note", isNote);
  return item;
}

export class Timeline {
  /** @param {string} plannedCsv */
  constructor(plannedCsv) {
    this.plannedCsv = plannedCsv;
    this.givenCsv = "";
    this.givenCount = 0;
    this.ahead = readEntries(plannedCsv).sort((a, b) => a.time - b.time);
    /** What each member was last asked to show, by id. @type {Map<number, Record<string, string>>} */
    this.asked = new Map();
    byId("log").replaceChildren();
    byId("with-planned-label").hidden = plannedCsv === "";
  }

  /** @param {string} csv the rows given since the last call @param {number} time @param {Person[]} people */
  advance(csv, time, people) {
    const given = readEntries(csv);
    this.givenCsv += csv;
    this.givenCount += csv.split("\n").length - 1;
    const firstAhead = this.ahead.findIndex((entry) => entry.time > time);
    const played = this.ahead.splice(0, firstAhead < 0 ? this.ahead.length : firstAhead);
    for (const entry of [...played, ...given].sort((a, b) => a.time - b.time)) this.remember(entry, people);

    const log = byId("log");
    log.prepend(...given.slice(-MOST_LISTED).reverse().map(listItem));
    while (log.children.length > MOST_LISTED) log.lastChild?.remove();
    const [next] = this.ahead;
    byId("next").hidden = next === undefined;
    if (next !== undefined)
      say(byId("next"), `Next in the scenario, at ${clock(next.time)}: ${whoInWords(next.who)}, ${inWords(next)}`);
  }

  /** @param {Entry} entry @param {Person[]} people */
  remember({ who, what, value }, people) {
    if (!["attitude", "valence", "arousal", "share"].includes(what)) return;
    const ranges = who.flatMap((cell) => readRange(cell) ?? []);
    for (const person of people) {
      if (!ranges.some((range) => isWithin(range, person))) continue;
      // Only the simulation knows whom a share leaves out.
      if (what === "share") this.asked.delete(person.id);
      else this.asked.set(person.id, { ...(what === "attitude" ? {} : this.asked.get(person.id)), [what]: value });
    }
  }

  /** @param {Person} person */
  caption(person) {
    const { attitude, valence, arousal } = this.asked.get(person.id) ?? {};
    if (valence !== undefined && arousal !== undefined) return `${valence}, ${arousal}`;
    return valence !== undefined ? `v ${valence}` : arousal !== undefined ? `a ${arousal}` : spaced(attitude ?? "");
  }

  /**
   * From the page's own copy, so that it works after crowdview has ended.
   * @param {boolean} withPlanned
   */
  save(withPlanned) {
    const parts = ["time,who,what,value,seconds\n", withPlanned ? this.plannedCsv : "", this.givenCsv];
    const link = make("a");
    link.href = URL.createObjectURL(new Blob(parts, { type: "text/csv" }));
    link.download = "timeline.csv";
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60000);
  }
}
