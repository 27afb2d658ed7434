import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { DESKTOP, file, inBrowser, kim1, PHONE, source, until } from "./visitor.mjs";

const test = inBrowser();
const KEYPAD = "GO ST RS AD DA PC + 0 1 2 3 4 5 6 7 8 9 A B C D E F".split(" ");

/** Counts at 0000-0002 without end, at about 100 cycles a step. */
const COUNTER = source(
  "loop: ldx #18",
  "wait: dex",
  "bne wait",
  "inc 0",
  "bne loop",
  "inc 1",
  "bne loop",
  "inc 2",
  "jmp loop",
);

async function clock(you) {
  await you.enter("Command", "regs");
  return Number((await you.sees("#log", /cycles=\d+\s*$/)).match(/(\d+)\s*$/)[1]);
}

test("on a phone the digits, every key and a game are in sight, and large enough", async (visit) => {
  const you = await visit("", { screen: PHONE });
  const inSight = async (element, name) => {
    const { x, y, width, height } = await element.boundingBox();
    assert.ok(x >= 0 && y >= 0 && x + width <= 390 && y + height <= 844, `${name} is out of sight`);
    assert.ok(width >= 44 && height >= 44, `${name} is ${width} by ${height}`);
  };
  const board = async () => {
    for (const key of KEYPAD) await inSight(await you.named(key), key);
    await inSight(await you.page.$("[aria-label=Display]"), "the display");
    const overhang = await you.page.$eval("html", (page) => page.scrollWidth - page.clientWidth);
    assert.deepEqual([await you.page.evaluate(() => [scrollY, innerWidth]), overhang], [[0, 390], 0]);
  };
  await board();
  const game = await you.page.$("#games button");
  await inSight(game, "a game");
  await game.tap();
  await you.sees("#sheet-title", /KIMdle/);
  await board();
});

for (const [name, screen] of Object.entries({ phone: PHONE, desktop: DESKTOP })) {
  test(`no tap is lost on a ${name}, however quick`, async (visit) => {
    const you = await visit("", { screen });
    const keys = `AD 0 2 0 0 DA ${"1 1 + 2 2 + 3 4 + ".repeat(4)}AD 0 2 0 B`.split(" ");
    const places = new Map();
    for (const key of new Set(keys)) places.set(key, await (await you.named(key)).clickablePoint());
    for (const { x, y } of keys.map((key) => places.get(key))) {
      await (screen === PHONE ? you.page.touchscreen.tap(x, y) : you.page.mouse.click(x, y));
    }
    await you.leds(kim1("-e", `keys ${keys.join(" ")}; display`));
    await you.leds("020b 34");
    await you.sees("#verdict", /12 of 768/);
  });

  test(`Scrabble can be read and played on a ${name}`, async (visit) => {
    const you = await visit("#play=scrabble", { screen });
    await you.paper(/New here/);
    await (await you.named("Teletype", "textbox")).focus();
    for (let count = 0; count < 4; count++) {
      if (screen === PHONE) await you.press("Return");
      else await you.page.keyboard.press("Enter");
    }
    await you.paper(/A +B +C +D .* O[\s\S]*15 .*3W/);
    await you.paper(/Player 1: press T[\s\S]*end game/);
    const look = await you.page.$eval("#paper", (paper) => ({
      size: Number.parseFloat(getComputedStyle(paper).fontSize),
      heights: new Set([...paper.querySelectorAll("[data-column='0']")].slice(0, 16).map((row) => row.offsetHeight))
        .size,
      isWithin: paper.scrollWidth <= paper.clientWidth && paper.getBoundingClientRect().right <= innerWidth,
      selected: getSelection().selectAllChildren(paper) ?? String(getSelection()),
    }));
    assert.ok(look.size >= 11.5 && look.heights === 1 && look.isWithin, JSON.stringify(look));
    assert.match(look.selected, /Player 1/);
  });
}

test("KIMdle A to Z is won by taps on its score sheet, and the win outlasts a reload", async (visit) => {
  const you = await visit("#play=kimdle-az&puzzle=1", { screen: PHONE });
  await you.sees("#score h2", /puzzle 1$/);
  for (const word of ["QUERY", "SERVE"]) {
    for (const letter of word) await you.touch(await you.page.$(`#letters [aria-label^="Letter ${letter}"]`));
    await you.touch(await you.page.$("#plays button:last-child"));
    await until(() => you.page.$(`#letters [aria-label^="Letter ${word[0]},"]`));
  }
  await you.sees("#guesses", /^Q\s*U\s*E\s*R\s*Y\s*S\s*E\s*R\s*V\s*E\s*$/);
  await you.status(/Solved in 2!/);
  await until(async () => Object.keys(await you.stored()).some((path) => path.includes("/results/")));
  await you.reload();
  await you.sees("#tally", /Won 1 of 1/);
});

test("Scrabble Club is played by taps alone", async (visit) => {
  const you = await visit("#play=scrabble-club", { screen: PHONE });
  await you.paper(/Tap a line/);
  await you.tapPaper("Start");
  await you.paper(/pick a square/);
  await you.tapPaper("Hint");
  await you.paper(/Hint 1/);
  assert.equal(await you.page.evaluate(() => document.activeElement.id === "typing"), false);
});

test("a phone's keyboard types on the teletype, and the keys that it lacks are there", async (visit) => {
  const you = await visit("#hex=A942&tty", { screen: PHONE });
  await you.paper(/0200 A9/);
  const field = await you.named("Type here", "textbox");
  // Android changes the field, and names no key.
  const change = (value) =>
    field.evaluate((it, value) => Object.assign(it, { value }).dispatchEvent(new Event("input")), value);
  await change("02");
  await change("0201 ");
  await you.paper(/0201 42/);
  await you.press("LF");
  await you.paper(/0201 42[\s\S]*0200 A9/);
  await you.press("Rubout");
  await you.paper(/0201 42[\s\S]*KIM/);
});

test("the rules, the verdict and the map are there", async (visit) => {
  const you = await visit("#play=kimdle");
  await you.leds("dEC0 dE");
  await you.sees("#sheet", /Guess a five-letter word/);
  await you.sees("#verdict", /Fits.* of 768 bytes/);
  await you.touch(await you.page.$("#verdict"));
  await you.sees("#sheet", /Does it fit in 768 bytes/);
  const square = await until(() => you.page.$("#bytes :nth-child(513)"));
  await square.hover();
  await you.sees("#caption", /^0200 holds ..: loaded, run/);
  assert.equal(await square.evaluate((it) => it.dataset.use), "c");
});

test("the LEDs are painted", async (visit) => {
  const red = async (you) => {
    const count = ({ width, height }) => {
      const { data } = document
        .querySelector("#board canvas")
        .getContext("2d")
        .getImageData(width / 2, height * 0.39, width / 2, height / 11);
      return data.filter((value, at) => at % 4 === 0 && value > 220).length;
    };
    await sleep(200);
    return you.page.evaluate(count, await you.page.$eval("#board canvas", ({ width, height }) => ({ width, height })));
  };
  const you = await visit("#hex=88&at=0388");
  await you.leds("0388 88");
  const many = await red(you);
  await you.press("AD", "0", "1", "1", "1");
  await you.leds("0111 00");
  assert.ok(many > 500 && (await red(you)) < 0.8 * many);
});

test("a setting fits the K-1008, which shows its memory", async (visit) => {
  const you = await visit();
  await you.press("Settings", "2000", "Close", "AD", "2", "0", "0", "0", "DA", "8", "0");
  const dots = () =>
    you.page.$eval("#video canvas", (it) =>
      [0, 4].map((at) => it.getContext("2d").getImageData(0, 0, 2, 1).data[at] > 128).join(),
    );
  await until(dots, "true,false");
});

test("pause stops the clock, speed hurries it, and Back winds it back", async (visit) => {
  const you = await visit();
  await you.open(file("counter.s", COUNTER));
  await you.status(/Press GO/);
  await you.press("GO", "Debug", "Pause");
  const paused = await clock(you);
  await sleep(200);
  assert.equal(await clock(you), paused);
  for (const speed of ["1 MHz", "2 MHz", "10 MHz"]) await you.press(`Speed: ${speed}`);
  await you.press("Pause");
  await sleep(500);
  const hurried = await clock(you);
  assert.ok(hurried > paused + 5e6);
  await (await you.named("Back")).click({ delay: 200 });
  assert.ok((await clock(you)) < hurried);
});

test("a hidden tab pauses, and does not race to catch up", async (visit) => {
  const you = await visit("#hex=4C0002&go");
  await you.press("Debug");
  const before = await clock(you);
  const hide = (value) =>
    you.page.evaluate(
      (value) => Object.defineProperty(document, "hidden", { value, configurable: true }) && null,
      value,
    );
  await hide(true);
  await you.press("Pause");
  await sleep(1500);
  const began = Date.now();
  await hide(false);
  await sleep(200);
  const ran = ((await clock(you)) - before) / 1000;
  assert.ok(ran > 0 && ran < Date.now() - began + 200, `${ran} ms`);
});

test("a tone reaches the loudspeaker at its pitch, with no gaps", async (visit) => {
  const prepare = () => {
    const { start } = AudioBufferSourceNode.prototype;
    window.heard = [];
    AudioBufferSourceNode.prototype.start = function (when) {
      window.heard.push({ at: Math.round(when * 48000), samples: [...this.buffer.getChannelData(0)] });
      start.call(this, when);
    };
  };
  const you = await visit("", { prepare });
  // 500 cycles to each half: 1000 Hz.
  await you.open(
    file("tone.s", source("lda #1", "sta PADD_USER", "loop: inc PAD", "ldx #98", "wait: dex", "bne wait", "jmp loop")),
  );
  await you.status(/Press GO/);
  await you.press("GO", "Sound");
  await until(() => you.page.evaluate(() => window.heard.length > 40));
  const heard = (await you.page.evaluate(() => window.heard)).slice(15);
  const samples = heard.flatMap((frame) => frame.samples);
  const rises = samples.filter((sample, at) => sample > 0 && samples[at - 1] <= 0).length;
  assert.ok(Math.abs((rises * 48000) / samples.length - 1000) < 30, `${rises} rises in ${samples.length} samples`);
  assert.ok(heard.slice(1).some((frame, at) => frame.at === heard[at].at + heard[at].samples.length));
});
