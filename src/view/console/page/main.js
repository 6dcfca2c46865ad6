// Follows the session that crowdview shows, through lost connections and from one trial to the next.

import { ask, Refusal } from "./connection.js";
import { answer, Controls } from "./controls.js";
import { Crowd } from "./crowd.js";
import { byId, clock, say, typed } from "./dom.js";
import { EVERYONE } from "./selection.js";
import { Timeline } from "./timeline.js";

/** @import {Plan, State} from "./types.js" */

// Milliseconds between questions. A large crowd is asked for less often.
const [SHORTEST_REST, LONGEST_REST, REST_PER_PERSON] = [150, 700, 0.05];

/** @type {{plan: Plan, timeline: Timeline, crowd: Crowd} | null} */
let shown = null;
const controls = new Controls(() => shown?.crowd.map.picked ?? EVERYONE);

/** @param {string} status @param {"live" | "lost" | ""} kind @param {string} banner is empty if cues can be given */
function showStatus(status, kind, banner) {
  say(byId("status"), status);
  say(byId("banner"), banner);
  byId("status").className = byId("banner").className = kind;
  byId("banner").hidden = banner === "";
  document.body.classList.toggle("idle", banner !== "");
}

/** @param {State} state */
function showHeader(state) {
  if (state.title !== "") {
    say(byId("title"), state.title);
    document.title = `${state.title} – Tutor's console`;
  }
  say(byId("time"), clock(state.time));
  say(byId("duration"), clock(state.duration));
  typed("progress", HTMLProgressElement).value = state.duration > 0 ? state.time / state.duration : 0;
  if (state.closing || (state.running && state.over)) showStatus("Ended", "", "The session has ended. You can still save its timeline.");
  else if (!state.running) showStatus("Waiting", "", "No session is running. The next will appear here.");
  else if (state.paused) showStatus("Paused: cues will wait", "", "");
  else showStatus("Live", "live", "");
}

/** @param {Plan} plan @param {State} state */
function begin(plan, state) {
  shown?.crowd.close();
  const timeline = new Timeline(plan.planned);
  const crowd = new Crowd(plan, state.people, (person) => timeline.caption(person), (message) => answer(message, true));
  shown = { plan, timeline, crowd };
  controls.offer(plan);
}

/** @returns {Promise<State>} */
async function refresh() {
  const state = /** @type {State} */ (await ask("state", { known: shown?.timeline.givenCount ?? 0 }));
  if (state.running && state.session !== shown?.plan.session) {
    const plan = /** @type {Plan} */ (await ask("plan"));
    if (plan.session === state.session) begin(plan, state);
    return refresh();
  }
  if (state.session === shown?.plan.session) {
    if (state.running) shown.crowd.show(state);
    shown.timeline.advance(state.new_cues, state.time, shown.crowd.map.people);
  }
  showHeader(state);
  return state;
}

/** @param {unknown} error */
function showFailure(error) {
  if (!(error instanceof Refusal))
    showStatus("Connection lost", "lost", "The connection is lost, and this picture is out of date. Trying again…");
  else if (error.status === 403)
    showStatus("Refused", "lost", "This address is no longer valid. Open the one that crowdview printed last.");
}

async function follow() {
  for (;;) {
    let rest = LONGEST_REST;
    try {
      const state = await refresh();
      if (state.closing) return;
      rest = Math.min(SHORTEST_REST + REST_PER_PERSON * state.people.length, LONGEST_REST);
    } catch (error) {
      showFailure(error);
    }
    await new Promise((resolve) => setTimeout(resolve, rest));
  }
}

document.addEventListener("submit", (event) => event.preventDefault());
byId("adding").addEventListener("click", () =>
  byId("adding").setAttribute("aria-pressed", String(byId("adding").getAttribute("aria-pressed") !== "true")));
byId("save").addEventListener("click", () => {
  if (shown === null) return answer("There has been no session to save.", true);
  shown.timeline.save(typed("with-planned", HTMLInputElement).checked);
  answer(`Saved. To play it again, set ${shown.plan.timeline_key} to the file.`, false);
});
follow();
