// Somebody at docs/kim1.html, in Chromium or, with BROWSER=firefox, in Firefox.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath, pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
export const PAGE = pathToFileURL(`${ROOT}docs/kim1.html`).href;
export const IS_FIREFOX = process.env.BROWSER === "firefox";
export const PHONE = {
  width: 390,
  height: 844,
  deviceScaleFactor: 2,
  ...(IS_FIREFOX ? {} : { isMobile: true, hasTouch: true }),
};
export const DESKTOP = { width: 1366, height: 768 };

export const folder = mkdtempSync(`${tmpdir()}/kim1-page-`);
const downloads = `${folder}/downloads`;
mkdirSync(downloads);
process.on("exit", () => rmSync(folder, { recursive: true }));

/** Runs the command in the tests' folder, and gives what it prints. */
export function kim1(...words) {
  const program = process.env.KIM1 ?? `${ROOT}target/debug/kim1`;
  return execFileSync(program, words, { cwd: folder, encoding: "utf8", stdio: "pipe" }).trimEnd();
}

export function file(name, contents) {
  writeFileSync(`${folder}/${name}`, contents);
  return `${folder}/${name}`;
}

/** A source for 0200 that knows the monitor's names. Its first line of code is line 3. */
export function source(...lines) {
  return `.include "kim1.inc"\n.org $0200\n${lines.join("\n")}\n`;
}

/** A source that shows this byte on the two digits at the right. */
export function showing(byte) {
  return source(`lda #$${byte}`, "sta INH", "show: jsr SCANDS", "jmp show");
}

export function launch() {
  const path = (names) =>
    execFileSync("sh", ["-c", `command -v ${names.join(" || command -v ")}`], { encoding: "utf8" }).trim();
  if (IS_FIREFOX) {
    const extraPrefsFirefox = {
      // Puppeteer turns this off, which would let a file do what users' Firefox won't.
      "security.fileuri.strict_origin_policy": true,
      "network.dns.disabled": true,
      "browser.download.folderList": 2,
      "browser.download.dir": downloads,
      "browser.download.alwaysOpenPanel": false,
    };
    return puppeteer.launch({
      browser: "firefox",
      executablePath: path(["firefox-esr", "firefox"]),
      extraPrefsFirefox,
    });
  }
  const args = [
    "--disable-component-update",
    "--disable-quic",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  ];
  if (process.getuid?.() === 0) args.push("--no-sandbox");
  return puppeteer.launch({ executablePath: path(["chromium", "chromium-browser", "google-chrome"]), args });
}

/** Gives a file of tests its browser. Each test gets a new profile, and a way to open tabs in it. */
export function inBrowser() {
  let browser;
  before(async () => {
    browser = await launch();
  });
  after(() => browser.close());
  return (name, body) =>
    test(name, async () => {
      const downloadBehavior = { policy: "allow", downloadPath: downloads };
      const profile = await browser.createBrowserContext(IS_FIREFOX ? {} : { downloadBehavior });
      const faults = [];
      try {
        await body((address, options) => Visitor.arrive(profile, faults, address, options));
        assert.deepEqual(faults, []);
      } finally {
        await profile.close();
      }
    });
}

/** Waits until `look` gives something that matches, and gives that. */
export async function until(look, wanted = true) {
  const matches = (seen) => (wanted instanceof RegExp ? wanted.test(seen) : wanted === true ? seen : seen === wanted);
  for (const end = Date.now() + 30_000; ; await sleep(20)) {
    const seen = await look();
    if (matches(seen)) return seen;
    assert.ok(Date.now() < end, `waited for ${wanted === true ? look : wanted}, and saw ${JSON.stringify(seen)}`);
  }
}

/** A tap misses a button that is gliding into view, and no wait can tell that a glide is yet to begin. */
function scrollAtOnce() {
  const { scrollIntoView } = Element.prototype;
  Element.prototype.scrollIntoView = function (options) {
    scrollIntoView.call(this, { ...options, behavior: "instant" });
  };
}

export class Visitor {
  /** `address` is a whole one, or a fragment. `prepare` runs in the page before its own script. */
  static async arrive(profile, faults, address = "", { screen = DESKTOP, prepare } = {}) {
    const page = await profile.newPage();
    page.on("pageerror", (error) => faults.push(String(error)));
    page.on("dialog", (dialog) => faults.push(`a dialog: ${dialog.message()}`));
    page.on(
      "request",
      (request) => /^(file|data|blob|about):|^http:..127/.test(request.url()) || faults.push(request.url()),
    );
    page.on("console", (message) => /Content.Security/.test(message.text()) && faults.push(message.text()));
    await page.setViewport(screen);
    await page.evaluateOnNewDocument(scrollAtOnce);
    if (prepare) await page.evaluateOnNewDocument(prepare);
    await page.goto(/^\w+:/.test(address) ? address : PAGE + address);
    const visitor = Object.assign(new Visitor(), { page, hasFingers: screen === PHONE });
    return visitor.ready();
  }

  async ready() {
    await until(() => this.page.$("#board button"));
    await this.frames();
    return this;
  }

  async reload() {
    await this.page.reload();
    return this.ready();
  }

  frames() {
    return this.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  }

  /** By its accessible name, as a screen reader would find it. */
  named(name, role = "button") {
    const found = until(() => this.page.$(`::-p-aria([name="${name}"][role="${role}"])`));
    return found.catch(() => assert.fail(`there is no ${role} called ${name}`));
  }

  async press(...names) {
    for (const name of names) await this.touch(await this.named(name));
  }

  /** The entry of a list that begins with these words. */
  async choose(words) {
    await this.touch(await until(() => this.page.$(`::-p-xpath(//button[starts-with(span, "${words}")])`)));
  }

  async touch(element) {
    await element.evaluate((it) => it.scrollIntoView({ block: "nearest", behavior: "instant" }));
    await (this.hasFingers ? element.tap() : element.click());
    await this.frames();
  }

  text(selector) {
    return this.page.evaluate((selector) => document.querySelector(selector)?.innerText ?? "", selector);
  }

  sees(selector, wanted) {
    return until(() => this.text(selector), wanted);
  }

  leds(wanted) {
    return until(() => this.page.$eval("output[aria-label=Display]", (output) => output.textContent), wanted);
  }

  status(wanted) {
    return this.sees("#status p", wanted);
  }

  paper(wanted) {
    return this.sees("[aria-label=Teletype]", wanted);
  }

  /** Taps the last place where the teletype shows these words. */
  async tapPaper(words) {
    const place = (words) => {
      const span = [...document.querySelectorAll("#paper span")].findLast((it) => it.textContent.includes(words));
      if (!span) return undefined;
      const [range, at] = [new Range(), span.textContent.lastIndexOf(words)];
      range.setStart(span.firstChild, at);
      range.setEnd(span.firstChild, at + words.length);
      const { x, y, width, height } = range.getBoundingClientRect();
      return [x + width / 2, y + height / 2];
    };
    await this.page.touchscreen.tap(...(await until(() => this.page.evaluate(place, words))));
  }

  async open(...paths) {
    await (await this.page.$("input[type=file][aria-label=Open]")).uploadFile(...paths);
  }

  async paste(text) {
    await this.page.evaluate((text) => {
      const event = new Event("paste", { bubbles: true, cancelable: true });
      document.activeElement.dispatchEvent(Object.assign(event, { clipboardData: { files: [], getData: () => text } }));
    }, text);
  }

  /** Replaces what is in the editor. */
  async write(text) {
    await (await this.named("Source", "textbox")).focus();
    await this.chord("Control", "a");
    await this.page.keyboard.press("Backspace");
    await this.page.keyboard.type(text);
  }

  async chord(modifier, key) {
    await this.page.keyboard.down(modifier);
    await this.page.keyboard.press(key);
    await this.page.keyboard.up(modifier);
  }

  async enter(name, text) {
    const field = await this.named(name, "textbox");
    await field.focus();
    await field.evaluate((it) => it.select());
    await this.page.keyboard.type(text);
    await this.page.keyboard.press("Enter");
    await this.frames();
  }

  async link() {
    await this.press("Share");
    return (await this.named("Link", "textbox")).evaluate((box) => box.value);
  }

  /** The text of each file in the browser's storage. */
  stored() {
    return this.page.evaluate(async () => {
      const asked = (request) => new Promise((done) => request.addEventListener("success", () => done(request.result)));
      const database = await asked(indexedDB.open("kim1"));
      const files = await asked(database.transaction("files").objectStore("files").getAll());
      database.close();
      return Object.fromEntries(files.map(({ path, bytes }) => [path, new TextDecoder().decode(bytes)]));
    });
  }

  /** Waits until a file whose name ends so has reached the storage. */
  keeps(name, text) {
    return until(async () =>
      Object.entries(await this.stored()).some(([path, kept]) => path.endsWith(name) && kept === text),
    );
  }

  /** Waits for a download, and moves it into the tests' folder. */
  async downloaded(name) {
    const path = `${downloads}/${name}`;
    await until(() => existsSync(path) && readFileSync(path).length > 0 && !existsSync(`${path}.part`));
    const bytes = readFileSync(path);
    rmSync(path);
    file(name, bytes);
    return bytes;
  }
}
