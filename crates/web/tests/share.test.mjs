import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { pathToFileURL } from "node:url";
import { deflateSync, gunzipSync } from "node:zlib";
import { file, folder, inBrowser, kim1, PAGE, PHONE, ROOT, showing, source, until } from "./visitor.mjs";

const test = inBrowser();

/** Written from the manual, and not by our own code. */
function packed(fields) {
  return `v1=${deflateSync(JSON.stringify(fields)).toString("base64url")}`;
}

test("a link that a person can type runs", async (visit) => {
  const you = await visit("#hex=A94285F9201F1F4C0402&at=0200&go");
  await you.leds("0200 42");
});

test("a link carries the source and the machine, and spares the visitor's own work", async (visit) => {
  const author = await visit();
  await author.press("Settings", "5K", "Edit");
  await author.write(source("lda #$31", "sta $0400", "lda $0400", "sta INH", "show: jsr SCANDS", "jmp show"));
  const link = await author.link();
  await author.write("; my own");
  await author.keeps("program.s", "; my own");
  await author.page.close();

  const you = await visit();
  await you.press("DA", "7", "7");
  await you.leds("0000 77");
  await you.page.evaluate((link) => location.assign(link), link);
  await you.leds("0200 31");
  await you.press("Edit");
  await you.sees(".cm-content", /lda #\$31/);
  await you.write("; theirs, changed");
  await you.keeps("/program.s", "; theirs, changed");
  await you.press("Put it back");
  await you.leds("0000 77");
  await you.page.select("#sources", "program.s");
  await you.sees(".cm-content", "; my own");
  await you.page.close();

  const again = await visit(link);
  await again.leds("0200 31");
  await again.press("Edit");
  await again.sees(".cm-content", "; theirs, changed");
});

test("what was keyed in can be shared, and nothing can't", async (visit) => {
  const you = await visit("", { screen: PHONE });
  await you.press("Share");
  await you.status(/nothing to share/);
  await you.press(..."AD 0 3 0 0 DA 2 0 + 1 F + 1 F + 4 C + 0 0 + 0 3".split(" "));
  await you.leds("0305 03");
  const friend = await visit((await you.link()).replace("go&", ""));
  await friend.leds("0300 20");
  await friend.status(/at 0300-0305/);
});

test("the bytes count, whatever the source has come to mean", async (visit) => {
  const fields = { load: { "0200": "A94285F9201F1F4C0402" }, start: "0200", sources: [["a.s", showing("43")]] };
  const you = await visit(`#go&${packed(fields)}`);
  await you.leds("0200 42");
});

test("the links of version 1 open", async (visit) => {
  const you = await visit();
  const rows = readFileSync(`${ROOT}crates/desk/tests/stored/links-1.tsv`, "utf8").trim().split("\n").slice(1);
  assert.ok(rows.length >= 4);
  for (const [fragment, place, wanted] of rows.map((row) => row.split("\t"))) {
    await you.paste(`https://example.org/kim1.html#${fragment}`);
    await (place === "display" ? you.leds(wanted) : you.paper(new RegExp(wanted)));
  }
});

test("a link that is cut short, too large or from the future leaves a working machine", async (visit) => {
  const whole = kim1("link", file("cut.s", showing("42")), "--go", "--base", "");
  const faults = [
    [whole.slice(0, -5), /cut short/],
    [whole.slice(0, 5), /cut short/],
    [`#hex=${"EA".repeat(260_000)}`, /too large/],
    [`#${packed({ name: "x".repeat(5 << 20) })}`, /too large/],
    ["#v2=AAAA", /later release/],
  ];
  for (const [fragment, message] of faults) {
    const you = await visit(fragment);
    await you.status(message);
    await you.press("AD", "1", "7", "F", "F");
    await you.leds("17FF 1C");
    await you.page.close();
  }
});

test("a page from the command, or from Share, holds its program", async (visit) => {
  kim1("web", file("blog.s", showing("64")), "--go", "-o", "blog.html");
  const you = await visit(pathToFileURL(`${folder}/blog.html`).href);
  await you.leds("0200 64");
  await you.press("Edit");
  await you.write(showing("65"));
  await you.press("Share", "Download as a page");
  await you.downloaded("kim1-program.html");
  await (await visit(pathToFileURL(`${folder}/kim1-program.html`).href)).leds("0200 65");
});

test("the bare form plays in a blog's frame", async (visit) => {
  kim1("web", "kimdle", "--go", "-o", "game.html");
  const frame = '<iframe src="game.html#bare" width="360" height="560" title="KIMdle"></iframe>';
  const server = createServer((request, response) => {
    response.setHeader("Content-Type", "text/html");
    response.end(request.url === "/game.html" ? readFileSync(`${folder}/game.html`) : frame);
  });
  await new Promise((done) => server.listen(0, "127.0.0.1", done));
  try {
    const { page } = await visit();
    await page.goto(`http://127.0.0.1:${server.address().port}/`);
    const game = await until(() => page.frames().find((it) => it.url().includes("game.html")));
    const leds = (wanted) => until(() => game.$eval("#display", (it) => it.textContent), wanted);
    await leds("dEC0 dE");
    await game.click("[data-button=GO]");
    await leds("8888 80");
    const seen = await game.evaluate(async () => ({
      hasDoors: document.querySelector("#doors").offsetHeight > 0,
      hasKeypad: document.querySelector("#board").getBoundingClientRect().bottom <= innerHeight,
      databases: await indexedDB.databases(),
    }));
    assert.deepEqual(seen, { hasDoors: false, hasKeypad: true, databases: [] });
  } finally {
    server.close().closeAllConnections();
  }
});

test("text from a link, a file or a program is never markup", async (visit) => {
  const markup = "<img src=x onerror=alert(1)></script><b id=planted>";
  const talker = source(
    "ldx #0",
    "next: lda text,x",
    "beq next",
    "jsr OUTCH",
    "inx",
    "bne next",
    `text: .byte "${markup}", 0`,
  );
  const name = "<b id=planted>'&amp;.s";
  kim1("web", file(name, talker), "--tty", "--go", "-o", "marked.html");
  const you = await visit(pathToFileURL(`${folder}/marked.html`).href);
  const shows = (selector, text) => until(async () => (await you.text(selector)).includes(text));
  await shows("#paper", markup);
  await you.press("Edit", "Files");
  await shows(".cm-content", markup);
  await shows("#file-list", name);
  await you.open(file(name, `.error "${markup}"`));
  await shows("#status", markup);
  await shows("#review", markup);
  await you.press("Debug");
  await you.enter("Command", markup);
  await shows("#log", markup);
  await you.page.evaluate(() => Object.assign(location, { hash: `play=${encodeURIComponent("<b id=planted>")}` }));
  await shows("#status", 'asks for "<b id=planted>"');
  assert.equal(await you.page.$("#planted, img"), null);
});

test("the page has a policy, its notices, and nothing of where it was built", async () => {
  const page = readFileSync(new URL(PAGE), "utf8");
  assert.ok(Buffer.byteLength(page) < 2_000_000);
  assert.match(page, /content="default-src 'none'; script-src ('sha256-[^']+' )+'wasm-unsafe-eval';/);
  for (const owner of ["@codemirror/view", "symphonia", "tiny-skia", "DejaVu", "SCOWL"])
    assert.match(page, new RegExp(`==== .*${owner}`));
  const packed = /(?<=type="text\/plain">)[^<]+/g;
  // Python reads Ascii85, which differs only in where its digits begin.
  const digit = (character) => String.fromCharCode(character.charCodeAt(0) - (character < "<" ? 7 : 8));
  const a85decode = "import base64, sys; sys.stdout.buffer.write(base64.a85decode(sys.stdin.read()))";
  const [module, script] = page
    .match(packed)
    .map((text) =>
      execFileSync("python3", ["-c", a85decode], { input: text.replace(/./g, digit), maxBuffer: 1 << 28 }),
    );
  const unpacked = [execFileSync("xz", ["-d"], { input: module, maxBuffer: 1 << 28 }), gunzipSync(script)].map((it) =>
    it.toString("latin1"),
  );
  for (const text of [...unpacked, page.replace(packed, "")]) {
    assert.ok(!text.includes(ROOT));
    assert.equal(
      text.match(/.{20}(\/home\/|\/root\/|\/Users\/|\.cargo|\.rustup|crates\.io|registry\/).{20}/)?.[0],
      undefined,
    );
  }
});

test("Share says so if the source has a mistake", async (visit) => {
  const you = await visit();
  await you.press("Edit");
  await you.write(source("lda #noon"));
  await you.sees("#review", /^Error/);
  await you.press("Share");
  await you.sees("#link-note", /^The source has a mistake/);
});
