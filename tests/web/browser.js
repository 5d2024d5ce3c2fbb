// Writes reports with the doxa that $DOXA names, and opens them in headless Chromium: the one on the
// PATH, or the one that $CHROMIUM names.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const root = fileURLToPath(new URL("../..", import.meta.url));
const program = path.resolve(process.env.DOXA ?? path.join(root, "build", "doxa"));
const folder = fs.mkdtempSync(path.join(os.tmpdir(), "doxa-report-"));
process.on("exit", () => fs.rmSync(folder, { recursive: true }));

const QUIET_BROWSER = [
  "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
  "--disable-component-update", "--disable-sync",
];

let browser;
let page;
let problems = [];
let pagesWritten = 0;

function findChromium() {
  const candidates = process.env.PATH.split(path.delimiter).map((each) => path.join(each, "chromium"));
  const found = process.env.CHROMIUM ?? candidates.find((each) => fs.existsSync(each));
  assert.ok(found, "there is no chromium on the PATH; install it, or set CHROMIUM");
  return found;
}

export async function startBrowser() {
  browser = await chromium.launch({ executablePath: findChromium(), args: QUIET_BROWSER });
  page = await browser.newPage({ viewport: { width: 1280, height: 900 }, offline: true });
  page.setDefaultTimeout(20_000);
  page.on("pageerror", (error) => problems.push(error.message));
  // This is also where a request that the page's security policy blocks would show.
  page.on("console", (message) => problems.push(message.text()));
  page.on("request", (request) => {
    if (!request.isNavigationRequest() && !request.url().startsWith("data:")) {
      problems.push(`a request for ${request.url()}`);
    }
  });
}

export async function stopBrowser() {
  await browser?.close();
}

/** No page may raise an error, write to the console or ask for anything. */
export function expectNoProblems() {
  const seen = problems;
  problems = [];
  assert.deepEqual(seen, []);
}

export function scratch(name, text) {
  const file = path.join(folder, name);
  if (text !== undefined) {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, text);
  }
  return file;
}

/** Runs in the folder of the examples. */
export function doxa(words, environment = {}) {
  const options = { cwd: path.join(root, "examples"), encoding: "utf8", maxBuffer: 1 << 28 };
  return spawnSync(program, words, { ...options, env: { ...process.env, ...environment } });
}

export async function openReport(words, environment = {}) {
  const file = scratch(`${++pagesWritten}.html`);
  const done = doxa([...words, "--report", file], environment);
  assert.ok([0, 1, 3].includes(done.status), `exit status ${done.status}: ${done.stderr}`);
  await page.goto(pathToFileURL(file).href);
  return page;
}

/** The text of each element that matches. */
export function texts(selector) {
  return page.$$eval(selector, (all) => all.map((element) => element.textContent));
}

export async function press(...keys) {
  for (const key of keys) {
    await page.keyboard.press(key);
  }
}
