// Drives the console's page in Chromium by mouse, keyboard and touch, against the real crowdview.
"use strict";

const assert = require("node:assert/strict");
const fs = require("node:fs");
const { crowdrun, output, startBrowser, startRelay, startServer, startSession } = require("./harness.js");
const { Tutor } = require("./tutor.js");

/** @typedef {import("playwright-core").Browser} Browser */

const MARKUP = '=<img src=x onerror="alert(1)">, "é"';

// The class has five rows of six, with the ids 0 to 5 in front.

/** @param {Tutor} tutor */
async function byMouse(tutor) {
  const { page } = tutor;
  await tutor.button("Row 5").click();
  await tutor.button("Row 4").click({ modifiers: ["Shift"] });
  await tutor.button("bored").click();
  const seat = await tutor.pixelOf(3);
  await page.mouse.click(seat.x, seat.y);
  await tutor.button("raise hand").click();
  const [from, to] = [await tutor.pixelOf(6), await tutor.pixelOf(14)];
  await tutor.dragMouse({ x: from.x - 20, y: from.y + 20 }, { x: to.x + 20, y: to.y - 20 });
  await tutor.sees("#picked", "6 people");
  await page.fill("#ramp", "0.5");
  await tutor.dragMouse(await tutor.within("#pad", 0.5, 0.5), await tutor.within("#pad", 0.1, 0.25));
  assert.deepEqual(await tutor.cues(6), [
    "rows 4-5,attitude,bored,2", "3,rule,raise_hand,",
    "6-8,valence,-0.8,0.5", "12-14,valence,-0.8,0.5", "6-8,arousal,0.5,0.5", "12-14,arousal,0.5,0.5",
  ]);
  await tutor.sees("#legend button", /raise hand[1-9]/);
  await page.fill("#note", "Lost the thread at slide 4");
  await tutor.button("Add note").click();
  await tutor.sees("#log li", "slide 4");
  await tutor.photograph("audience-desktop");
}

/** @param {Tutor} tutor */
async function byKeyboard(tutor) {
  await tutor.tabTo("Everyone");
  await tutor.press("Enter");
  await tutor.tabTo("map");
  await tutor.press("ArrowRight", "ArrowUp", "Space");
  await tutor.sees("#picked", /^id 7$/);
  await tutor.press("r");
  await tutor.sees("#picked", "6 people: row 2");
  await tutor.press("Shift+ArrowRight", "Shift+ArrowDown");
  await tutor.photograph("audience-keyboard");
  await tutor.tabTo("critical");
  await tutor.press("Enter");
  await tutor.tabTo("pad");
  await tutor.press("ArrowRight", "ArrowDown", "Enter");
  await tutor.tabTo("note");
  await tutor.page.keyboard.insertText(MARKUP);
  await tutor.press("Enter");
  assert.deepEqual((await tutor.cues(14)).slice(7, 13), [
    "1-2,attitude,critical,0.5", "7-8,attitude,critical,0.5",
    "1-2,valence,-0.55,0.5", "7-8,valence,-0.55,0.5", "1-2,arousal,0.25,0.5", "7-8,arousal,0.25,0.5",
  ]);
  await tutor.sees("#log li", MARKUP);
  assert.equal(await tutor.page.locator("img").count(), 0);
}

/** @param {Tutor} tutor */
async function byTouch(tutor) {
  const { page } = tutor;
  await tutor.sees("#log li", "slide 4");
  await tutor.button("Add more").tap();
  for (const seat of [await tutor.pixelOf(0), await tutor.pixelOf(29)]) await page.touchscreen.tap(seat.x, seat.y);
  await tutor.button("enthusiastic").tap();
  await tutor.button("Add more").tap();
  await tutor.photograph("audience-tablet-wide");
  await page.setViewportSize({ width: 768, height: 1024 });
  await tutor.photograph("audience-tablet-tall");
  const [from, to] = [await tutor.pixelOf(12), await tutor.pixelOf(17)];
  await tutor.dragFingers([{ x: from.x - 12, y: from.y + 12 }], [{ x: to.x + 12, y: to.y - 12 }]);
  await tutor.dragFingers([await tutor.within("#pad", 0.5, 0.5)], [await tutor.within("#pad", 1.1, 0.75)]);
  await tutor.button("Cue: question").tap();
  assert.deepEqual((await tutor.cues(19)).slice(14), [
    "0,attitude,enthusiastic,2", "29,attitude,enthusiastic,2", "row 3,valence,1,2", "row 3,arousal,-0.5,2", "row 3,cue,question,",
  ]);
  // Spreading two fingers about seat 14 to twice their distance puts seat 15 where 16 was.
  const [seat, beyond] = [await tutor.pixelOf(14), await tutor.pixelOf(16)];
  /** @param {number} reach */
  const spread = (reach) => [{ x: seat.x - reach, y: seat.y }, { x: seat.x + reach, y: seat.y }];
  await tutor.dragFingers(spread(40), spread(80));
  await page.touchscreen.tap(beyond.x, beyond.y);
  await tutor.sees("#picked", /^id 15$/);
}

/** @param {Tutor} tutor @param {{isCut: boolean}} relay */
async function throughFaults(tutor, relay) {
  await tutor.page.fill("#ramp", "-3");
  await tutor.button("bored").click();
  await tutor.sees("#answer", /^Refused: .*seconds/);
  await tutor.photograph("refused");
  relay.isCut = true;
  await tutor.sees("#banner", "connection is lost");
  await tutor.page.fill("#note", "kept");
  await tutor.button("Add note").click();
  await tutor.sees("#answer", "No answer");
  await tutor.photograph("connection-lost");
  relay.isCut = false;
  await tutor.sees("#status", "Live");
  await tutor.button("Add note").click();
  assert.deepEqual((await tutor.cues(20)).slice(19), ["everyone,note,kept,"]);
}

/** @param {Browser} browser */
async function audience(browser) {
  const [scenario, trace] = ["configs/audience/questions.ini", output("class.h5")];
  const session = await startSession(scenario, "--set", "run.duration=600", "-o", trace);
  const relay = await startRelay(session.url);
  const desk = await Tutor.open(browser, relay.url, 1280, 800, false);
  await byMouse(desk);
  await byKeyboard(desk);
  const tablet = await Tutor.open(browser, session.url, 1024, 768, true);
  await byTouch(tablet);
  await tablet.close();
  await throughFaults(desk, relay);
  const served = await desk.get("timeline");
  await session.stop();
  await desk.sees("#status", "Ended");
  const saved = await desk.save("class.csv");
  await desk.close();
  assert.equal(fs.readFileSync(saved, "utf8"), served);
  crowdrun("verify", trace);
}

/** @param {Browser} browser */
async function city(browser) {
  const session = await startSession("configs/personality/alarm.ini");
  const tutor = await Tutor.open(browser, session.url, 1280, 800, true);
  await tutor.dragMouse(await tutor.within("#map", 0.01, 0.01), await tutor.within("#map", 0.5, 0.99));
  await tutor.button("phone").click();
  await tutor.sees("#legend button", /phone[1-9]/);
  await tutor.photograph("city-desktop");
  await tutor.page.setViewportSize({ width: 768, height: 1024 });
  await tutor.button("Everyone").tap();
  await tutor.button("Cue: alarm").tap();
  await tutor.sees("#log li", "cue alarm");
  await tutor.button("Zoom in").tap();
  await tutor.photograph("city-tablet-tall");
  await tutor.close();
  await session.stop();
}

/** @param {Browser} browser */
async function building(browser) {
  const session = await startSession("configs/walk/tower/tower.ini");
  const tutor = await Tutor.open(browser, session.url, 1024, 768, true);
  await tutor.page.selectOption("#level", { index: 2 });
  await tutor.dragFingers([await tutor.within("#map", 0.01, 0.01)], [await tutor.within("#map", 0.99, 0.99)]);
  await tutor.sees("#picked", /people/);
  await tutor.photograph("building-tablet-wide");
  await tutor.close();
  await session.stop();
}

/** @param {Browser} browser */
async function hall(browser) {
  const session = await startSession("configs/audience/classroom.ini", "--set", "crowd.agents=10000");
  const tutor = await Tutor.open(browser, session.url, 1280, 800, false);
  await tutor.page.getByLabel("Row", { exact: true }).selectOption("Row 40");
  await tutor.button("critical").click();
  assert.deepEqual(await tutor.cues(1), ["row 40,attitude,critical,2"]);
  await tutor.dragMouse(await tutor.within("#map", 0.3, 0.2), await tutor.within("#map", 0.6, 0.5));
  await tutor.button("bored").click();
  await tutor.sees("#log li", "bored");
  await tutor.photograph("hall-of-10000");
  await tutor.close();
  await session.stop();
}

/** @param {Browser} browser */
async function trials(browser) {
  const study = await startServer("tests/console/trials", []);
  const tutor = await Tutor.open(browser, study.url, 1280, 800, false);
  await tutor.sees("#status", "Waiting");
  study.input.write("configs/audience/classroom.ini\n");
  await tutor.sees("#title", "<b>a trial</b>");
  await tutor.page.fill("#typed", "row 2, 20-21");
  await tutor.press("Enter");
  await tutor.button("bored").click();
  await tutor.sees("#log li", "row 2, 20-21");
  study.input.write("\n");
  await tutor.sees("#title", "between trials");
  await tutor.button("neutral").click();
  await tutor.sees("#answer", "no session is running");
  study.input.write("configs/street/low.ini\n");
  await tutor.sees("#status", "Live");
  assert.equal(await tutor.button("bored").count(), 0);
  await tutor.sees("#picked", "everyone");
  await tutor.page.fill("#note", "second");
  await tutor.press("Enter");
  await tutor.sees("#log li", "second");
  assert.equal(await tutor.page.locator("#log li").count(), 1);
  await tutor.photograph("street-desktop");
  study.input.end();
  await tutor.sees("#status", "Ended");
  await tutor.close();
}

async function main() {
  const browser = await startBrowser();
  try {
    /** @param {((browser: Browser) => Promise<void>)[]} tests */
    const inTurn = async (tests) => {
      for (const test of tests) {
        await test(browser);
        console.log(`console: ${test.name} passed`);
      }
    };
    // Much of the time goes in waiting for the next step or picture, so two run side by side.
    await Promise.all([inTurn([audience]), inTurn([city, building, hall, trials])]);
  } finally {
    await browser.close();
  }
}

main().then(() => process.exit(0), (error) => {
  console.error(error);
  process.exit(1);
});
