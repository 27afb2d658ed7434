// Saves the two halves of the manual's picture of the page, for docs/pictures/take, in the folder given.

import { launch, PHONE, Visitor } from "./visitor.mjs";

const browser = await launch();

async function take(name, address, screen, use) {
  const you = await Visitor.arrive(await browser.createBrowserContext(), [], address, { screen });
  await use(you);
  await you.page.screenshot({ path: `${process.argv[2]}/${name}.png` });
}

await take("phone", "#play=kimdle-az&puzzle=1", PHONE, async (you) => {
  await you.sees("#score h2", /puzzle 1$/);
  await you.page.keyboard.type("crane\nso");
  await you.sees("#guesses", /S\s*O/);
});

await take("desktop", "", { width: 1500, height: 844 }, async (you) => {
  await you.press("Edit", "Run");
  await you.leds(/^0000 (?!00)/);
  await you.press("Debug");
});

await browser.close();
