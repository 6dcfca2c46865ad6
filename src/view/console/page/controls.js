// The attitudes, cues, rules and notes that the tutor gives.

import { ask, Refusal } from "./connection.js";
import { button, byId, say, spaced, typed } from "./dom.js";
import { watchPad } from "./pad.js";
import { EVERYONE } from "./selection.js";
import { csvLine } from "./timeline.js";

/** @import {Plan} from "./types.js" */
/** @import {Picked} from "./selection.js" */

// The server takes 256 KiB at once, and a character may need three bytes.
const MOST_CHARACTERS = 80000;

/** @param {string} message @param {boolean} isRefusal */
export function answer(message, isRefusal) {
  say(byId("answer"), message);
  byId("answer").classList.toggle("refused", isRefusal);
}

/** @param {number} session @param {string[]} lines */
async function post(session, lines) {
  const bodies = [""];
  for (const line of lines) {
    if (bodies[bodies.length - 1].length + line.length > MOST_CHARACTERS) bodies.push("");
    bodies[bodies.length - 1] += line;
  }
  for (const body of bodies) await ask("cues", { session }, `who,what,value,seconds\n${body}`);
}

export class Controls {
  /** @param {() => Picked} picked */
  constructor(picked) {
    this.picked = picked;
    this.session = 0;
    // Requests go one after another, so that a quick second thought cannot arrive first.
    this.queue = Promise.resolve();
    watchPad((valence, arousal) => this.change([["valence", String(valence)], ["arousal", String(arousal)]], "ramp"));
    byId("noting").addEventListener("submit", () => this.note());
  }

  /** @param {Plan} plan */
  offer(plan) {
    this.session = plan.session;
    /** @param {string} what @param {string[]} names @param {string} field */
    const fill = (what, names, field) =>
      byId(`${what}s`).replaceChildren(...names.map((name) =>
        button((what === "cue" ? "Cue: " : "") + spaced(name), () => this.change([[what, name]], field))));
    fill("attitude", plan.attitudes, "ramp");
    fill("cue", plan.cues, "hold");
    fill("rule", plan.rules, "hold");
    byId("mood").hidden = plan.attitudes.length === 0;
    byId("actions").hidden = plan.cues.length + plan.rules.length === 0;
    byId("nothing").hidden = plan.attitudes.length + plan.cues.length + plan.rules.length > 0;
    answer("", false);
  }

  /** @param {[string, string][]} changes each a what and its value @param {string} field holds the seconds */
  change(changes, field) {
    const [picked, seconds] = [this.picked(), typed(field, HTMLInputElement)];
    if (picked.who.length === 0) return answer("Nobody is picked. Pick someone on the plan, or choose Everyone.", true);
    if (seconds.validity.badInput) return answer("The seconds are not a number.", true);
    const lines = changes.flatMap((change) => picked.who.map((who) => csvLine([who, ...change, seconds.value])));
    this.send(lines, `Sent ${changes.map((change) => spaced(change.join(" "))).join(", ")}.`, () => {});
  }

  note() {
    const field = typed("note", HTMLInputElement);
    const text = field.value.trim();
    field.value = "";
    if (text === "") return;
    this.send([csvLine([EVERYONE.who[0], "note", text, ""])], "Noted.", () => {
      field.value = `${text} ${field.value}`.trim();
    });
  }

  /** @param {string[]} lines @param {string} success @param {() => void} onFailure */
  send(lines, success, onFailure) {
    const [session, sentAt] = [this.session, performance.now()];
    this.queue = this.queue.then(async () => {
      try {
        // What has waited behind a lost connection would come as a surprise by now.
        if (performance.now() - sentAt > 3000) throw new Error("too late");
        await post(session, lines);
        answer(success, false);
      } catch (error) {
        onFailure();
        answer(error instanceof Refusal ? `Refused: ${error.message.replace(/^the cues:\d+: (column )?/, "")}` : "No answer came. If it is not in the list, give it again.", true);
      }
    });
  }
}
