import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { file, folder, inBrowser, kim1, ROOT, showing, source, until } from "./visitor.mjs";

const test = inBrowser();

const SAVE = "AD 1 7 F 5 DA 0 0 + 0 2 + 0 2 + 0 2 + 0 7 AD 1 8 0 0 GO";

/** By the keyboard, which is quicker. */
async function keyIn(you, keys) {
  await you.page.focus("#board");
  const chords = { AD: "a", DA: "d", GO: "g" };
  for (const key of keys.split(" "))
    await (chords[key] ? you.chord("Control", chords[key]) : you.page.keyboard.press(key));
}

/** LOADT ends by showing 0000, as the LEDs may already do while the keys are still queued. */
async function loadFromTape(you) {
  await keyIn(you, "AD 1 7 F 9 DA 0 7 AD 1 8 7 3");
  await you.leds(/^1873/);
  await keyIn(you, "GO");
  await you.leds(/^0000/);
}

test("every format that the command writes opens, and so do FLAC and MP3", async (visit) => {
  const you = await visit();
  for (const [index, ending] of "bin prg ptp hex s19 txt kim tap wav".split(" ").entries()) {
    file("show.s", showing(`${index}${index}`));
    kim1("convert", "show.s", `show.${ending}`);
    await you.open(`${folder}/show.${ending}`);
    await you.status(new RegExp(`Loaded show.${ending} at 0200`));
    await you.press("GO");
    await you.leds(`0200 ${index}${index}`);
  }
  for (const ending of ["flac", "mp3"]) {
    const path = `${ROOT}crates/formats/tests/audio/hypertape.${ending}`;
    await you.open(path);
    await you.status(new RegExp(`Loaded hypertape.${ending}`));
    await you.leds(kim1(path, "-e", "display"));
  }
});

test("dropped files are one program, and set themselves up", async (visit) => {
  const you = await visit();
  const files = {
    "main.s": source('.include "greeting.s"', "jmp START"),
    "greeting.s": "ldx #0\nnext: lda $2000,x\nbeq done\njsr OUTCH\ninx\nbne next\ndone: jsr GETCH\n",
    "text.txt": "2000: 48 45 4C 4C 4F 00\n",
  };
  await you.page.evaluate((files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
    document.querySelector("#board").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, files);
  await you.status(/Loaded main.s.*Loaded text.txt.*Type G/);
  await you.page.keyboard.type("G");
  await you.paper(/HELLO/);
});

test("a binary that comes with its debug file and sources is shown by its lines of C", async (visit) => {
  const you = await visit();
  const names = ["src/start.s", "src/copy.inc", "src/sum.c", "out/sum.dbg", "out/sum.bin"];
  await you.open(...names.map((name) => `${ROOT}tests/cli/linked/${name}`));
  await you.status(/^Loaded sum.bin at 0280/);
  await you.press("Debug");
  await you.enter("Command", "break sum.c:9; keys GO");
  await you.sees("#listing", /029B lda a:next +total \+= next;/);
});

test("pasted text is keys, a program file or a source, as it turns out", async (visit) => {
  const you = await visit();
  await you.paste("0234");
  await you.leds("0234 00");
  kim1("convert", file("five.s", showing("55")), "five.ptp");
  await you.paste(readFileSync(`${folder}/five.ptp`, "utf8"));
  await you.status(/Loaded pasted.txt/);
  await you.paste(showing("66"));
  await you.status(/Loaded pasted.s/);
  await you.press("GO");
  await you.leds("0200 66");
});

test("a bad file, or one past the limit, costs only a message", async (visit) => {
  const you = await visit("#play=kimdle");
  await you.open(file("bad.ptp", ";030200A942850174\n;0000010001\n"));
  await you.status(/Error: bad.ptp: line 1/);
  await you.page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(Array(300).fill(new Blob([new Uint8Array(1 << 20)])), "long.wav"));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  });
  await you.status(/long.wav: too large: the page's limit is 256 MB/);
  await you.leds("dEC0 dE");
});

test("memory, a snapshot and a tape are downloaded as the command reads them", async (visit) => {
  const you = await visit("#hex=A942");
  await you.press("Files", "Download memory");
  await you.choose("0200-0201");
  await you.choose("program.ptp");
  await you.downloaded("program.ptp");
  assert.match(kim1("program.ptp", "-e", "mem 0200 0201"), /A9 42/);

  await you.press("Download a snapshot");
  await you.downloaded("program-1.snap");
  assert.equal(kim1("--restore", "program-1.snap", "-e", "display"), "0200 A9");

  await you.press("Tape", "Tapes");
  await you.choose("tape-1.wav");
  await keyIn(you, SAVE);
  await you.sees("#tape-records", /07/);
  await you.press("Download tape-1.wav");
  await you.downloaded("tape-1.wav");
  assert.match(kim1("tape-1.wav", "-e", "mem 0200 0201"), /A9 42/);

  await you.open(`${folder}/program-1.snap`);
  await you.leds("0200 A9");
});

test("a game, a source and the spare tape survive a reload", async (visit) => {
  const you = await visit("#hex=A942");
  await keyIn(you, SAVE);
  await you.status(/on the spare tape/);
  await you.press("Edit");
  await you.write("; mine");
  await you.page.evaluate(() => Object.assign(location, { hash: "play=kimdle" }));
  await you.leds("dEC0 dE");
  await you.press("GO", "A", "B");
  await you.leds("Ab88 80");
  await you.reload();
  await you.leds("Ab88 80");
  await you.press("Edit");
  await you.sees(".cm-content", "; mine");
  await you.page.close();

  const later = await visit();
  await later.status(/Saved just now: KIMdle/);
  await loadFromTape(later);
  await keyIn(later, "AD 0 2 0 1");
  await later.leds("0201 42");
  await later.press("Files", "Download the spare tape");
  await later.downloaded("spare-tape.wav");
  assert.match(kim1("spare-tape.wav", "-e", "mem 0200 0201"), /A9 42/);
});

test("what version 1 stored is all there", async (visit) => {
  const you = await visit();
  const records = JSON.parse(readFileSync(`${ROOT}crates/web/tests/stored/storage-1.json`, "utf8"));
  await you.page.evaluate(async (records) => {
    const asked = (request) => new Promise((done) => Object.assign(request, { onsuccess: () => done(request.result) }));
    await asked(indexedDB.deleteDatabase("kim1"));
    const opening = indexedDB.open("kim1", 1);
    opening.onupgradeneeded = () => {
      const files = opening.result.createObjectStore("files", { keyPath: "path" });
      files.createIndex("stamp", "stamp");
      for (const record of records)
        files.put({ ...record, bytes: Uint8Array.from(atob(record.bytes), (c) => c.charCodeAt(0)) });
    };
    (await asked(opening)).close();
  }, records);
  await you.reload();
  await you.touch(await you.page.$("#offer"));
  await you.leds("Ab88 80");
  await you.press("Edit", "Run");
  await you.leds("0200 5A");
  assert.equal(await you.page.$eval("#dialect", (it) => it.value), "xa");
  await you.press("RS");
  await loadFromTape(you);
  await keyIn(you, "AD 0 2 0 1");
  await you.leds("0201 42");
});

test("two tabs keep both their games, and both their versions of a source", async (visit) => {
  // Neither is told when the other has had the focus.
  const prepare = () => {
    for (const target of [window, document]) {
      const listen = target.addEventListener.bind(target);
      target.addEventListener = (type, ...rest) => /^(focus|visibilitychange)$/.test(type) || listen(type, ...rest);
    }
  };
  const [one, two] = [await visit("", { prepare }), await visit("", { prepare })];
  for (const [you, digit] of [
    [one, "1"],
    [two, "2"],
  ]) {
    await you.page.bringToFront();
    await you.press("DA", digit, digit);
    await you.leds(`0000 ${digit}${digit}`);
    await you.press("Edit");
    await you.write(`; tab ${digit}`);
    await you.keeps("program.s", `; tab ${digit}`);
  }
  await two.status(/Another tab has changed program.s too. Its version is kept as program-2.s/);
  for (const you of [one, two]) {
    await you.page.bringToFront();
    await you.reload();
  }
  await two.leds("0000 22");
  await one.page.bringToFront();
  await one.leds("0000 11");
  const files = await one.stored();
  assert.deepEqual([files["program-2.s"], files["program.s"]], ["; tab 1", "; tab 2"]);
});

test("a file of the same name, or Delete, loses nothing", async (visit) => {
  const you = await visit();
  await you.press("Edit");
  await you.write("; mine");
  await you.open(file("program.s", showing("11")));
  await you.status(/The program.s that was here is now program-2.s/);
  await you.press("Files", "Delete program-2.s");
  await until(async () => !("program-2.s" in (await you.stored())));
  await you.press("Put program-2.s back");
  await you.keeps("program-2.s", "; mine");
});

const HARDSHIPS = {
  "does not let the page use its storage": () => {
    Object.defineProperty(window, "indexedDB", {
      get: () => {
        throw new DOMException("no", "SecurityError");
      },
    });
  },
  "storage is full": () => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("no", "QuotaExceededError");
    };
  },
};
for (const [sentence, prepare] of Object.entries(HARDSHIPS)) {
  test(`the page says when the browser ${sentence}, and goes on`, async (visit) => {
    const you = await visit("", { prepare });
    await you.press("Edit");
    await you.write(showing("77"));
    await you.sees("#trouble", new RegExp(sentence));
    await you.press("Run");
    await you.leds("0200 77");
  });
}

test("the loader's samples open, or are refused, as the command does it", async (visit) => {
  const [you, samples] = [await visit(), `${ROOT}crates/formats/tests/samples`];
  const names = readdirSync(samples, { withFileTypes: true }).filter(
    (it) => it.isFile() && !/\.(tsv|md)$|^\./.test(it.name),
  );
  assert.ok(names.length > 20);
  for (const { name } of names) {
    let isRefused = false;
    try {
      kim1("info", `${samples}/${name}`);
    } catch {
      isRefused = true;
    }
    await you.open(`${samples}/${name}`);
    const status = await until(async () => (await you.text("#status p")).includes(name) && you.text("#status p"));
    assert.equal(status.startsWith("Error"), isRefused, status);
  }
});
