import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { file, folder, inBrowser, kim1, PHONE, showing, source, until } from "./visitor.mjs";

const test = inBrowser();

const SUM = source("start: lda #1", "jsr twice", "sta $10", "stay: jmp stay", "twice: asl", "asl", "rts");

function register(you, name, wanted) {
  return until(() => you.page.$eval(`[aria-label="Register ${name}"]`, (field) => field.value), wanted);
}

async function clickLineNumber(you, line) {
  await you.touch(
    await until(() => you.page.$(`::-p-xpath(//*[contains(@class, "cm-lineNumbers")]/*[.="${line}"][last()])`)),
  );
}

test("the source that a newcomer is given runs, on a phone too", async (visit) => {
  const you = await visit("", { screen: PHONE });
  await you.press("Edit", "Run");
  const first = await you.leds(/^0000 (?!00)/);
  await you.leds(new RegExp(`^(?!${first})0000`));
  assert.ok(await (await you.named("0")).isIntersectingViewport({ threshold: 1 }));
});

test("an example runs on the machine that it needs, and choosing one loses no text", async (visit) => {
  const you = await visit();
  await you.press("Edit");
  await you.page.select("#sources", "example-clock");
  await you.sees(".cm-content", /A clock on the timer/);
  await you.press("Run");
  await you.leds(/^1200 (?!00)/);
  await you.write("; mine now");
  await you.page.select("#sources", "example-clock");
  await until(() => you.page.$eval("#sources", (list) => list.value), /example-clock-2.s$/);
  await you.sees(".cm-content", /A clock on the timer/);
  await you.keeps("example-clock.s", "; mine now");
});

test("each line shows its address, bytes and cycles, and the verdict comes before the run", async (visit) => {
  const you = await visit();
  await you.press("Edit");
  await you.write(source("lda #$42", "sta $0300,x", "brk"));
  await you.sees(".cm-listing", /0200 A9 42 +2\s+0202 9D 00 03 5\s+0205 00 +7/);
  await you.sees("#review", /the image fits/);
  const colours = await you.page.$$eval(
    ".cm-line span",
    (spans) => new Set(spans.map((it) => getComputedStyle(it).color)).size,
  );
  assert.ok(colours >= 4);
  await you.page.keyboard.type(".res 600, 1");
  await you.sees("#review", /^Does not fit/);
  await you.leds("0000 00");
});

test("a mistake is marked in place as it is typed, and the old program runs on", async (visit) => {
  const you = await visit();
  await you.press("Edit");
  await you.write(showing("42"));
  await you.chord("Control", "Enter");
  await you.leds("0200 42");
  await you.page.keyboard.type('.byte "é", nowhere');
  await until(() => you.page.$$eval(".cm-lintRange-error", (marks) => marks.at(-1)?.textContent), /^(nowhere|"?é"?)$/);
  await you.sees("#review", /program.s, line 7/);
  await you.press("Run");
  await you.status(/The old program is still running. program.s, line 7/);
  await you.leds("0200 42");
});

test("the word at the caret is explained, even in a source with a mistake", async (visit) => {
  const you = await visit();
  await you.press("Edit");
  await you.write(source("count = 42 ; <b>laps</b>", "lda nowhere", "sta nowhere"));
  await you.page.keyboard.type('.byte "😀", count');
  await you.sees("#explanation", /^count = \$2A = 42.*; <b>laps<\/b>$/s);
  await you.page.keyboard.type("\njsr SCANDS");
  await you.sees("#explanation", /^SCANDS = \$1F1F.*Clobbers +TEMP/s);
  await you.page.keyboard.press("Home");
  await you.sees("#explanation", /^jsr: .*Flags: none.*3 bytes, 6 cycles$/s);
  await you.sees(".cm-listing", /20 1F 1F 6/);
  const marks = await you.page.$$eval(".cm-lintRange-error", (all) => all.map((it) => it.textContent));
  assert.equal(marks.filter((mark) => mark === "nowhere").length, 2);
  await you.page.keyboard.press("End");
  await you.page.keyboard.press("Enter");
  await you.sees("#explanation", "");
});

test("sources include each other, and Run assembles the one that does the including", async (visit) => {
  const you = await visit();
  await you.press("Edit");
  await you.write(source('.include "value.s"', "sta INH", "show: jsr SCANDS", "jmp show"));
  await you.sees("#review", /value.s/);
  await you.press("New");
  await you.enter("Name", "value");
  await you.page.keyboard.type("lda #$39");
  await you.sees(".cm-listing", /0200 A9 39/);
  await you.press("Run");
  await you.leds("0200 39");
  await you.page.select("#sources", "program.s");
  await you.sees(".cm-content", /value.s/);
  await you.press("Rename");
  await you.enter("Name", "main.s");
  await until(() => you.page.$$eval("#sources > option", (all) => all.map((it) => it.value).join()), "main.s,value.s");
});

test("the editor says which dialect it reads, and another can be chosen", async (visit) => {
  const you = await visit();
  await you.press("Edit");
  await you.write("define answer $42\nLDA #answer\ndcb 1, 2");
  await until(() => you.page.$eval("#dialect", (it) => it.selectedOptions[0].text), "Read as easy6502");
  await you.sees(".cm-listing", /A9 42/);
  await you.page.select("#dialect", "ca65");
  await you.sees("#review", /^Error/);
});

test("a breakpoint in the gutter stops the run, and steps go both ways", async (visit) => {
  const you = await visit();
  await you.press("Edit");
  await you.write(SUM);
  await clickLineNumber(you, 4);
  await you.press("Run");
  await you.sees(".cm-here", "jsr twice");
  await register(you, "PC", "0202");
  await you.press("Step");
  await you.sees(".cm-here", "twice: asl");
  await you.sees("#frames", /0202 start\+2/);
  await you.sees("#stack", /^04 02/);
  await you.press("Out");
  await register(you, "A", "04");
  await you.press("Step back");
  await you.sees(".cm-here", "rts");
  await you.press("Reverse");
  await register(you, "A", "01");
  await you.press("Over", "Step");
  await you.sees("#listing [aria-current=true]", /0207 4C 07 02 stay +jmp stay/i);
  await you.enter("Address or name", "10");
  await you.press("Who wrote it?");
  await you.sees("#writer", /0205 start\+5 wrote 04 to 0010/);
});

test("a breakpoint follows its line through an edit", async (visit) => {
  const you = await visit();
  await you.open(file("sum.s", SUM));
  await you.status(/Press GO/);
  await you.press("Edit");
  await clickLineNumber(you, 5);
  await you.touch(await you.page.$(".cm-line:nth-child(3)"));
  await you.page.keyboard.press("End");
  await you.page.keyboard.type("\nnop\nnop");
  await you.press("Run");
  await you.sees(".cm-here", "sta $10");
  await clickLineNumber(you, 7);
  await you.press("Run");
  await you.sees("#stop", "Running");
});

test("registers, flags and memory can be edited, and the disassembly takes breakpoints", async (visit) => {
  const you = await visit("#hex=6900851000");
  await you.press("Debug");
  await you.enter("Address or name", "0201");
  await you.page.keyboard.type("20");
  await you.sees("#listing", /0200 69 20 +adc #\$20/i);
  await you.enter("Register A", "11");
  await you.press("Flag C");
  await you.touch(await you.page.$(`::-p-xpath(//*[@id="listing"]//button[starts-with(., "0204")])`));
  await you.press("Continue");
  await register(you, "PC", "0204");
  await register(you, "A", "32");
});

const RUNS = {
  "a keypad game": [["kimdle.bin"], "keys GO; wait 300ms; keys GO A B C D E; wait 1s"],
  "a teletype game": [["cryptogram"], 'type "G"; wait 2s; type "\\r"; wait 2s'],
  "timer interrupts on a cold 65C02": [
    ["ticks.s", "--seed", "7", "--timer-to", "irq", "--cpu", "65c02", "--ram", "5k"],
    "keys GO; wait 3s",
  ],
};
for (const [name, [options, script]] of Object.entries(RUNS)) {
  test(`the page and the command reach the same snapshot with ${name}`, async (visit) => {
    const vector = ["lda #<tick", "sta IRQV", "lda #>tick", "sta IRQV+1"];
    file(
      "ticks.s",
      source(...vector, "sta $170E", "cli", "idle: inc $0400", "jmp idle", "tick: inc $20", "sta $170E", "rti"),
    );
    kim1(...options, "-e", `${script}; snapshot command.snap`);
    const you = await visit(kim1("link", ...options, "--debug", "--base", ""));
    await you.enter("Command", `${script}; snapshot page.snap`);
    const [page, command] = [await you.downloaded("page.snap"), readFileSync(`${folder}/command.snap`)];
    assert.ok(page.length > 1000 && page.equals(command));
  });
}

test("on a phone, an example's picture comes into sight, and Edit shows all the width of its source", async (visit) => {
  const you = await visit("", { screen: PHONE });
  await you.press("Programs");
  await you.choose("Examples");
  await you.choose("Drawing on the K-1008");
  const isInSight = (video) => !video.hidden && video.getBoundingClientRect().top >= 0;
  await until(() => you.page.$eval("#video", isInSight), true);
  await you.press("Edit");
  await until(() => you.page.$eval("#sources", (list) => list.value), "example-k1008.s");
  assert.ok(await you.page.$eval(".cm-scroller", (it) => it.scrollWidth <= it.clientWidth));
});
