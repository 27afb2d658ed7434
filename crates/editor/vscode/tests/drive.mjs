// Drives VS Code, as code-server serves it, in Chromium. .ci/vscode sets up what it needs.

import assert from "node:assert/strict";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import puppeteer from "puppeteer-core";

const [origin, folder, data, kim1, pictures] = process.argv.slice(2);
const PATIENCE = 60_000;

const SOURCE = `        .include "kim1.inc"
total = $10
        .org $0200
start:  cld             ; Adds 3, 2 and 1
        lda #0
        ldx #COUNT
loop:   stx total
        clc
        adc totl
        dex
        bne loop
        sta INH
show:   jsr SCANDS
        jmp show
`;

function configure(level, settings) {
  mkdirSync(`${data}/${level}`, { recursive: true });
  writeFileSync(`${data}/${level}/settings.json`, JSON.stringify(settings));
}

configure("Machine", {});
configure("User", {
  "kim1.sourceOptions": ["-D", "COUNT=3"],
  "chat.disableAIFeatures": true,
  "debug.saveBeforeStart": "none",
  "extensions.autoCheckUpdates": false,
  "files.autoSave": "off",
  "json.schemaDownload.enable": false,
  "remote.autoForwardPorts": false,
  "telemetry.telemetryLevel": "off",
  "update.mode": "none",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
});

writeFileSync(`${folder}/sum.s`, SOURCE);

const browser = await puppeteer.launch({
  executablePath: "/usr/bin/chromium",
  args: ["--no-sandbox", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
  defaultViewport: { width: 1280, height: 800 },
  timeout: PATIENCE,
});
const page = await browser.newPage();
page.setDefaultTimeout(PATIENCE);

/** The text of each element that a selector finds. */
function texts(selector) {
  return page.$$eval(selector, (all) => all.map((it) => it.textContent.replace(/\s+/g, " ").trim()));
}

async function until(what, holds) {
  for (const end = Date.now() + PATIENCE; !(await holds()); await sleep(200)) {
    assert(Date.now() < end, `never saw ${what}`);
  }
}

function shows(selector, pattern) {
  return until(`${pattern} in ${selector}`, async () => (await texts(selector)).some((text) => pattern.test(text)));
}

async function chord(...keys) {
  for (const key of keys) await page.keyboard.down(key);
  for (const key of keys.reverse()) await page.keyboard.up(key);
}

function open(name) {
  return page.locator(`.explorer-folders-view [role=treeitem][aria-label="${name}"]`).click();
}

async function goTo(place) {
  await chord("Control", "g");
  await page.waitForSelector(".quick-input-box input", { visible: true });
  await page.keyboard.type(`${place}\n`);
  await shows("#status\\.editor\\.selection", new RegExp(`Ln ${place.split(":")[0]},`));
}

async function standsAt(line, a) {
  await shows(".debug-call-stack .stack-frame .line-number", new RegExp(`^${line}\\b`));
  await shows(".debug-variables .expression", new RegExp(`^A ?[=:] ?\\$${a}`));
  await page.waitForSelector(".debug-top-stack-frame-line");
}

async function picture(name) {
  await page.screenshot({ path: `${pictures}/${name}.png` });
  console.log(`ok ${name}`);
}

try {
  await page.goto(`${origin}/?folder=${folder}`);
  await open("sum.s");
  await shows(".notification-list-item-message", /"kim1" was not found.*kim1\.path/);
  await picture("1-not-found");
  await page.keyboard.press("Escape");

  configure("Machine", { "kim1.path": kim1 });
  await page.waitForSelector(".squiggly-error");
  await page.click(".view-lines");
  await page.keyboard.press("F8");
  await shows(".marker-widget", /totl. is not defined/);
  const colours = await page.$$eval(".view-line span span", (all) => all.map((it) => it.className.split(" ")[0]));
  assert(new Set(colours).size >= 5, "the source is highlighted");
  await picture("2-error");
  await page.keyboard.press("Escape");

  await goTo("9:16");
  await page.keyboard.type("a");
  await page.waitForSelector(".squiggly-error", { hidden: true });
  await page.keyboard.press("Escape");
  assert.equal(readFileSync(`${folder}/sum.s`, "utf8"), SOURCE, "the mended source is not saved yet");

  await page.keyboard.press("F9");
  await page.keyboard.press("F5");
  await standsAt(9, "00");
  await picture("3-breakpoint");

  await page.keyboard.press("F10");
  await standsAt(10, "03");
  await picture("4-step");

  await page.locator('.debug-toolbar [aria-label^="Step Back"]').click();
  await standsAt(9, "00");
  await picture("5-step-back");

  await chord("Shift", "F5");
  await page.waitForSelector(".debug-toolbar", { hidden: true });

  // C, through ld65's debug file.
  cpSync(new URL("../../../../tests/cli/linked", import.meta.url), folder, { recursive: true });
  const launch = {
    type: "kim1",
    request: "launch",
    name: "Linked",
    program: "out/sum.bin",
    args: ["--symbols", "out/sum.dbg"],
  };
  mkdirSync(`${folder}/.vscode`);
  writeFileSync(`${folder}/.vscode/launch.json`, JSON.stringify({ configurations: [launch] }));
  await shows(".start-debug-action-item", /Linked/);
  await chord("Control", "Shift", "e");
  for (const name of ["src", "sum.c"]) await open(name);
  await page.locator('.monaco-editor[data-uri$="sum.c"] .view-lines').click();
  await goTo("17");
  await page.keyboard.press("F9");
  await page.keyboard.press("F5");
  await chord("Control", "Shift", "d");
  await standsAt(17, "00");
  await page.keyboard.press("F10");
  await standsAt(18, "05");
  await picture("6-c");
} catch (error) {
  await page.screenshot({ path: `${pictures}/failure.png` });
  throw error;
} finally {
  await browser.close();
}
