// Measures the page in Chromium, beside the command: `npm run bench`. KIM1 names a release build.

import { statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { kim1, launch, PAGE, PHONE, ROOT, until, Visitor } from "./visitor.mjs";

const KIMBENCH = `${ROOT}crates/board/benches/speed/kimbench.s`;

const browser = await launch();
const median = (all) => all.toSorted((a, b) => a - b)[all.length >> 1];
const report = (what, figure, target) => console.log(`${what.padEnd(52)}${figure.padEnd(36)}target: ${target}`);

async function withVisitor(address, options, measure) {
  const profile = await browser.createBrowserContext();
  const result = await measure(await Visitor.arrive(profile, [], address, options));
  await profile.close();
  return result;
}

async function several(count, measure) {
  const all = [];
  while (all.length < count) all.push(await measure());
  return all;
}

/** The cycle at which the machine stands. */
async function clock(you) {
  await you.page.$eval("#log", (log) => log.replaceChildren());
  await you.enter("Command", "regs");
  return Number((await you.sees("#log", /cycles=\d+\s*$/)).match(/(\d+)\s*$/)[1]);
}

/** The emulated MHz over some seconds, with the debugger put away. */
async function megahertz(you, seconds) {
  await you.press("Debug");
  const before = await clock(you);
  await you.press("Debug");
  const took = await you.page.evaluate(async (seconds) => {
    const pause = () => {
      document.querySelector("[data-button=pause]").click();
      return performance.now();
    };
    const began = pause();
    await new Promise((done) => setTimeout(done, 1000 * seconds));
    return pause() - began;
  }, seconds);
  await you.press("Debug");
  return ((await clock(you)) - before) / took / 1000;
}

report("Size", `${(statSync(new URL(PAGE)).size / 1e6).toFixed(2)} MB`, "under 2");

// The clock stops at the first frame that has the monitor's digits.
const prepare = () => {
  const look = () => {
    if (/\w/.test(document.querySelector("#display")?.textContent ?? "")) window.readyAt = performance.now();
    else requestAnimationFrame(look);
  };
  look();
};
const ready = await several(7, () =>
  withVisitor("", { screen: PHONE, prepare }, (you) => until(() => you.page.evaluate(() => window.readyAt))),
);
report(
  "Ready for a key, at a phone's size (median, worst)",
  `${median(ready).toFixed(0)} ms, ${Math.max(...ready).toFixed(0)} ms`,
  "within 1500",
);

const taps = await withVisitor("", { screen: PHONE }, async (you) => {
  await you.page.evaluate(() => {
    const touches = [];
    addEventListener("pointerdown", (event) => touches.push(event.timeStamp), true);
    window.taps = [];
    const note = () => window.taps.push(...touches.splice(0).map((time) => performance.now() - time));
    new MutationObserver(note).observe(document.querySelector("#display"), { childList: true });
  });
  for (let count = 0; count < 31; count++) {
    await you.press("+");
    await sleep(150 + count);
  }
  return you.page.evaluate(() => window.taps);
});
report(
  "A tap to the LEDs (median, worst)",
  `${median(taps).toFixed(0)} ms, ${Math.max(...taps).toFixed(0)} ms`,
  "within 50",
);

// The page always keeps the verdict, which the command does only when a script asks for it.
const native = (script) => {
  const began = performance.now();
  kim1(KIMBENCH, "--go", "--no-guess", "-e", script);
  return 2000e3 / (performance.now() - began);
};
const flatOut = kim1("link", KIMBENCH, "--go", "--no-guess", "--speed", "max", "--base", "");
const rounds = await several(3, async () => [
  await withVisitor(flatOut, {}, (you) => megahertz(you, 3)),
  native("wait 2000s; fits"),
  native("wait 2000s"),
]);
const [page, judged, plain] = [0, 1, 2].map((index) => median(rounds.map((round) => round[index])));
const beside = (other) => `${(page / other).toFixed(2)} (${page.toFixed(0)} of ${other.toFixed(0)} MHz)`;
report("Flat out, beside the command keeping the verdict", beside(judged), "0.5");
report("Flat out, beside the command not keeping it", beside(plain), "0.5");

for (const game of ["kimdle", "scrabble"]) {
  const slowed = await withVisitor(`#play=${game}`, { screen: PHONE }, async (you) => {
    await you.page.emulateCPUThrottling(6);
    return megahertz(you, 10);
  });
  report(`${game}, with the processor slowed six times`, `${slowed.toFixed(3)} MHz`, "1");
}

// The page is given frames as fast as it can take them, with a clock to match.
const hurry = () => {
  const [real, { instantiate }] = [performance.now.bind(performance), WebAssembly];
  WebAssembly.instantiate = async (...given) => {
    const made = await instantiate(...given);
    window.memory = made.instance.exports.memory;
    return made;
  };
  let [now, waiting] = [real(), []];
  performance.now = () => now;
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  window.frame = () => {
    now += 1000 / 60;
    for (const callback of waiting.splice(0)) callback(now);
  };
  window.ticking = setInterval(window.frame, 16);
};
const sizes = await withVisitor("#play=kimdle", { prepare: hurry }, async (you) => {
  const session = await you.page.createCDPSession();
  const minutes = async (count) => {
    await you.page.evaluate(async (count) => {
      for (let second = 0; second < 60 * count; second++) {
        document.querySelector(`[data-button="${"ABCDEF"[second % 6]}"]`).click();
        for (let frame = 0; frame < 60; frame++) window.frame();
        await new Promise((done) => setTimeout(done));
      }
    }, count);
    await session.send("HeapProfiler.collectGarbage");
    const { JSHeapUsedSize } = await you.page.metrics();
    return ((JSHeapUsedSize + (await you.page.evaluate(() => window.memory.buffer.byteLength))) / 1e6).toFixed(1);
  };
  const all = [];
  for (let quarter = 0; quarter < 5; quarter++) all.push(await minutes(15));
  return all;
});
report("Memory at each quarter of an hour of play", `${sizes.join(", ")} MB`, "flat");

await browser.close();
