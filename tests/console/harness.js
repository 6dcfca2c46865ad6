// Starts crowdview, a relay whose line can be cut, and Chromium, all on loopback.
"use strict";

const { execFileSync, spawn } = require("node:child_process");
const { once } = require("node:events");
const net = require("node:net");
const path = require("node:path");
const readline = require("node:readline");
const { chromium } = require("playwright-core");

const BUILD = process.env.THRONG_BUILD ?? "build";

/** @type {Set<import("node:child_process").ChildProcess>} */
const running = new Set();
process.on("exit", () => running.forEach((child) => child.kill("SIGKILL")));

/** @param {string} name */
const output = (name) => path.join(BUILD, "console", name);

/** @param {string[]} words */
const crowdrun = (...words) => execFileSync(path.join(BUILD, "bin/crowdrun"), words, { encoding: "utf8", stdio: "pipe" });

/** Runs a program whose first line is a console's address. @param {string} program @param {string[]} words */
async function startServer(program, words) {
  const child = spawn(path.join(BUILD, program), words);
  running.add(child);
  let notes = "";
  child.stderr.on("data", (bytes) => (notes += bytes));
  const ended = once(child, "close").then(() => running.delete(child));
  const [line] = await Promise.race([
    once(readline.createInterface(child.stdout), "line"),
    ended.then(() => Promise.reject(new Error(`${program} ended early: ${notes}`))),
  ]);
  const stop = () => {
    child.kill("SIGINT");
    return ended;
  };
  return { url: new URL(line), input: child.stdin, stop };
}

/** @param {string} scenario @param {string[]} words */
const startSession = (scenario, ...words) => startServer("bin/crowdview", [scenario, "--live", "--headless", "--console", "0", ...words]);

/** Passes connections on to the console, except while `isCut`. @param {URL} target */
async function startRelay(target) {
  const server = net.createServer((client) => {
    if (relay.isCut) return client.destroy();
    const far = net.connect(Number(target.port), target.hostname);
    client.on("error", () => far.destroy()).pipe(far).on("error", () => client.destroy()).pipe(client);
  });
  const relay = { url: new URL(target), isCut: false };
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  relay.url.port = String(/** @type {net.AddressInfo} */ (server.address()).port);
  return relay;
}

// Playwright itself keeps the browser from its background traffic.
const startBrowser = () =>
  chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
    args: ["--disable-gpu", "--disable-quic"],
  });

module.exports = { crowdrun, output, startBrowser, startRelay, startServer, startSession };
