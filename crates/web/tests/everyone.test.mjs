import assert from "node:assert/strict";
import axe from "axe-core";
import { DESKTOP, inBrowser, PHONE, showing, until } from "./visitor.mjs";

const test = inBrowser();

async function findings(you) {
  await you.page.evaluate(axe.source);
  const { violations } = await you.page.evaluate(() => axe.run({ preload: false }));
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  return serious.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.target)}`);
}

/** Presses Tab until the control with this name has the focus. */
async function tabTo(you, name) {
  const focused = () =>
    you.page.evaluate(() => {
      // Firefox also stops at a list that scrolls, whose text has all its buttons' names.
      const button = document.querySelector("button:focus");
      return button?.ariaLabel ?? button?.textContent ?? "";
    });
  for (let count = 0; !(await focused()).match(name); count++) {
    assert.ok(count < 150, `Tab never comes to ${name}`);
    await you.page.keyboard.press("Tab");
  }
}

for (const [name, screen] of Object.entries({ phone: PHONE, desktop: DESKTOP })) {
  test(`axe finds nothing serious in any pane on a ${name}`, async (visit) => {
    const you = await visit("", { screen });
    assert.deepEqual(await findings(you), []);
    await you.press("Edit", "Run", "Share", "Files", "Debug", "Tape", "Settings");
    assert.deepEqual(await findings(you), []);
    await you.press("Teletype jumper", "Map", "Help");
    await you.paper(/KIM/);
    assert.deepEqual(await findings(you), []);
  });
}

test("the names that tests and screen readers go by are there", async (visit) => {
  const you = await visit();
  await you.press("Edit", "Share", "Teletype jumper");
  for (const name of ["Edit", "Run", "Share"]) await you.named(name);
  for (const name of ["Teletype", "Source", "Link"]) await you.named(name, "textbox");
  assert.equal(await (await you.named("Display", "status")).evaluate((it) => it.tagName), "OUTPUT");
});

test("a game is played, and a program written and stepped, by keyboard alone", async (visit) => {
  const you = await visit();
  const { keyboard } = you.page;
  const use = async (name) => {
    await tabTo(you, name);
    await keyboard.press("Enter");
    await you.frames();
  };
  await use(/469 bytes/);
  await you.leds("dEC0 dE");
  await keyboard.type("gab");
  await you.leds("Ab88 80");
  await use(/^C$/);
  await you.leds("AbC8 80");

  await you.page.focus("#doors button");
  await use(/^Edit$/);
  await you.chord("Control", "a");
  await keyboard.type(showing("42"));
  await keyboard.press("ArrowUp");
  await keyboard.press("F9");
  await you.chord("Control", "Enter");
  await you.sees(".cm-here", "jmp show");
  await keyboard.press("Escape");
  await use(/^Step$/);
  await you.sees(".cm-here", "show: jsr SCANDS");
});

test("nothing moves for somebody who has asked for less motion", async (visit) => {
  const you = await visit();
  await you.press("Tape", "Record");
  const moving = () => you.page.evaluate(() => document.getAnimations().length);
  await until(moving, 2);
  // Firefox can't be told the preference while it runs, so the rule's condition is turned instead.
  await you.page.evaluate(() => {
    const rules = [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules]);
    for (const { media } of rules)
      if (/prefers-reduced-motion: ?no-preference/.test(media?.mediaText)) media.mediaText = "not all";
  });
  await until(moving, 0);
});
