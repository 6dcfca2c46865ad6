// The console's page as a tutor meets it.
"use strict";

const assert = require("node:assert/strict");
const { output } = require("./harness.js");

/** @typedef {{x: number, y: number}} Point */

class Tutor {
  /** @param {import("playwright-core").Page} page @param {URL} url */
  constructor(page, url) {
    this.page = page;
    this.url = url;
    /** Script errors, breaches of the content policy, and requests to elsewhere. @type {string[]} */
    this.faults = [];
    page.on("pageerror", (error) => this.faults.push(error.message));
    page.on("console", (message) => /Content Security Policy/i.test(message.text()) && this.faults.push(message.text()));
    page.on("request", (request) => new URL(request.url()).origin !== url.origin && this.faults.push(request.url()));
  }

  /** @param {import("playwright-core").Browser} browser @param {URL} url @param {number} width @param {number} height @param {boolean} hasTouch */
  static async open(browser, url, width, height, hasTouch) {
    const tutor = new Tutor(await browser.newPage({ viewport: { width, height }, hasTouch }), url);
    tutor.page.setDefaultTimeout(30000);
    await tutor.page.goto(url.href);
    await tutor.sees("#status", /Live|Waiting/);
    return tutor;
  }

  async close() {
    await this.page.close();
    assert.deepEqual(this.faults, []);
  }

  /** @param {string} selector @param {string | RegExp} text */
  async sees(selector, text) {
    await this.page.locator(selector).filter({ hasText: text }).first().waitFor().catch(async () =>
      assert.fail(`${selector} lacks ${text}, and has: ${await this.page.locator(selector).allTextContents()}`));
  }

  /** @param {string} name */
  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** @param {string} route */
  async get(route, more = "") {
    return (await fetch(new URL(route + this.url.search + more, this.url))).text();
  }

  /** The tutor's rows without their times, once there are that many. @param {number} count */
  async cues(count) {
    for (let tries = 0; ; tries++) {
      const rows = (await this.get("timeline", "&planned=0")).trim().split("\n").slice(1);
      if (rows.length >= count || tries > 400) return rows.map((row) => row.replace(/^[^,]*,/, ""));
      await this.page.waitForTimeout(50);
    }
  }

  /** The pixel at these shares of an element's width and height. @param {string} selector @param {number} across @param {number} down */
  async within(selector, across, down) {
    const box = await this.page.locator(selector).boundingBox();
    assert.ok(box);
    return { x: box.x + across * box.width, y: box.y + down * box.height, box };
  }

  /** Where the whole plan, drawn 14 pixels within the map's edges, has a person. @param {number} id */
  async pixelOf(id) {
    /** @type {number[]} */
    const ring = JSON.parse(await this.get("plan")).levels[0].rings[0];
    /** @type {Point} */
    const person = JSON.parse(await this.get("state")).people.find((/** @type {{id: number}} */ one) => one.id === id);
    const [xs, ys] = [0, 1].map((axis) => ring.filter((_, i) => i % 2 === axis));
    const [left, right, low, high] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
    const { x, y, box } = await this.within("#map", 0.5, 0.5);
    const scale = Math.min((box.width - 28) / (right - left), (box.height - 28) / (high - low));
    return { x: x + (person.x - (left + right) / 2) * scale, y: y - (person.y - (low + high) / 2) * scale };
  }

  /** @param {Point} from @param {Point} to */
  async dragMouse(from, to) {
    await this.page.mouse.move(from.x, from.y);
    await this.page.mouse.down();
    await this.page.mouse.move(to.x, to.y, { steps: 2 });
    await this.page.mouse.up();
  }

  /** @param {Point[]} from a point for each finger @param {Point[]} to */
  async dragFingers(from, to) {
    const device = await this.page.context().newCDPSession(this.page);
    /** @param {Point[]} points */
    const fingers = (points) => points.map(({ x, y }, id) => ({ x, y, id }));
    await device.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: fingers(from) });
    await device.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: fingers(to) });
    await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }

  /** @param {string[]} keys */
  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Reaches an element by the Tab key alone. @param {string} idOrLabel */
  async tabTo(idOrLabel) {
    for (let presses = 0; presses < 60; presses++) {
      await this.press("Tab");
      const names = await this.page.evaluate(() => [document.activeElement?.id, document.activeElement?.textContent]);
      if (names.includes(idOrLabel)) return;
    }
    assert.fail(`Tab never reaches ${idOrLabel}`);
  }

  /** Takes a screenshot, and checks that the page fits the screen. @param {string} name */
  async photograph(name) {
    await this.page.screenshot({ path: output(`${name}.png`) });
    const excess = await this.page.evaluate(() => {
      const { scrollWidth, scrollHeight } = document.documentElement;
      return [scrollWidth - innerWidth, scrollHeight - innerHeight];
    });
    assert.deepEqual(excess, [0, 0], `${name} does not fit the screen`);
  }

  /** @param {string} name */
  async save(name) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.button("Save timeline").click()]);
    await download.saveAs(output(name));
    return output(name);
  }
}

module.exports = { Tutor };
