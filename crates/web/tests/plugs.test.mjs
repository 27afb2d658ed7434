import assert from "node:assert/strict";
import { DESKTOP, file, inBrowser, kim1, PHONE, source, until } from "./visitor.mjs";

const test = inBrowser();

const FOLLOW = source("inc $1703", "again: lda $1700", "sta $1702", "sta INH", "jsr SCANDS", "jmp again");

function linkTo(...words) {
  return kim1("link", ...words, "--go").replace(/^[^#]*/, "");
}

for (const [where, screen] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  test(`a switch reaches the program, which lights a lamp, on a ${where}`, async (visit) => {
    const you = await visit(linkTo(file("follow.s", FOLLOW), "--switches"), { screen });
    await you.leds("0200 00");
    await you.named("PB0 is dark", "image");
    for (const name of ["PA0", "PA6"]) await you.touch(await you.named(name, "switch"));
    await you.leds("0200 41");
    await you.named("PB0 is lit", "image");
    const on = await you.page.$$eval("[role=switch][aria-checked=true]", (all) => all.map((it) => it.ariaLabel));
    assert.deepEqual(on, ["PA6", "PA0"]);
  });
}

test("a link carries a ROM card and code page 437", async (visit) => {
  const card = file("card.txt", "1AA0: A9 DB 20 A0 1E 4C A5 1A\n");
  const you = await visit(linkTo("--rom-card", card, "--tty", "--charset", "cp437"));
  await you.paper(/G█/);
});

test("the settings fit a card from a file, and the switches", async (visit) => {
  const you = await visit();
  await you.press("Settings", "Switches", "Add a file...");
  await you.named("PB7", "switch");
  await (await until(() => you.page.$("#bringing input"))).uploadFile(file("eprom.bin", Buffer.from([0x5a, 0xea])));
  await you.named("eprom.bin");
  await you.leds("A000 5A");
});
