import assert from "node:assert/strict";
import { inBrowser, PHONE, until } from "./visitor.mjs";

const test = inBrowser();

test("a lesson is taken on a phone, with its text and the keypad in sight, and outlasts a reload", async (visit) => {
  const you = await visit("#learn=memory", { screen: PHONE });
  const marked = (wanted) => until(() => you.page.$eval("#board [aria-current]", (key) => key.textContent), wanted);
  const places = () =>
    you.page.$$eval("#lesson, #board", (all) => all.map((it) => it.getBoundingClientRect().toJSON()));
  await marked("AD");
  const before = await places();
  for (const { top, bottom } of before) assert.ok(top >= 0 && bottom <= PHONE.height, `${top} to ${bottom}`);
  await you.press("AD", "0", "3");
  await you.sees("#lesson [role=status]", /That was 3, not 2/);
  assert.deepEqual(await places(), before);
  await you.press("0", "2", "0", "0");
  await you.sees("#lesson [aria-live]", /^Move along/);
  await marked("+");
  await you.reload();
  await you.sees("#lesson [aria-live]", /^Move along/);
  await you.press("Leave", "Learn");
  await you.choose("5. Read a key");
  await you.sees("#lesson h2", "Lesson 5: Read a key");
});

test("a reload stays with a lesson or a game that has had no key yet, whatever the address says", async (visit) => {
  const you = await visit("#learn=memory");
  await you.press("Learn");
  await you.choose("5. Read a key");
  await you.sees("#lesson h2", "Lesson 5: Read a key");
  await you.reload();
  await you.sees("#lesson h2", "Lesson 5: Read a key");
  await you.press("Programs");
  await you.choose("Cryptogram on a screen");
  await you.sees("#paper", /Puzzle number/);
  await you.reload();
  await you.sees("#paper", /Puzzle number/);
});

test("a phone on its side shows the whole keypad and what to press", async (visit) => {
  const you = await visit("#learn=memory", { screen: { ...PHONE, width: PHONE.height, height: PHONE.width } });
  await you.sees("#lesson-keys", /AD/);
  for (const part of ["#board", "#lesson-guide"]) {
    const { top, bottom } = await you.page.$eval(part, (it) => it.getBoundingClientRect().toJSON());
    assert.ok(top >= 0 && bottom <= PHONE.width, `${part}: ${top} to ${bottom}`);
  }
});

test("the debugger shows a lesson's code with its bytes", async (visit) => {
  const you = await visit("#learn=4");
  await you.press("Debug");
  await you.enter("Command", "set pc 0200");
  await you.sees("#listing", /0200 [\dA-F]{2} /);
});
