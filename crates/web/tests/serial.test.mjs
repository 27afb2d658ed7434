// Web Serial is a stand-in here. Its port is the pseudo-terminal of `kim1 --unpaced --pty`.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { constants, openSync, readFileSync, writeSync } from "node:fs";
import { ReadStream } from "node:tty";
import { folder, inBrowser, kim1, ROOT, until } from "./visitor.mjs";

const test = inBrowser();

/** Runs in the page. As the standard has it, an error ends a stream, and the port then offers a new one. */
function offerPort() {
  let [stream, feed, writable] = [null, null, null];
  window.written = [];
  const port = {
    get readable() {
      if (writable) stream ??= new ReadableStream({ start: (it) => (feed = it), cancel: () => (stream = feed = null) });
      return stream;
    },
    get writable() {
      return writable;
    },
    async open(options) {
      if (writable || !(await window.openDevice(options))) throw new DOMException("Failed to open.", "NetworkError");
      writable = new WritableStream({ write: (bytes) => void window.written.push(...bytes) });
    },
    async close() {
      if (stream?.locked || writable?.locked) throw new TypeError("Cannot cancel a locked stream");
      stream = feed = writable = null;
    },
  };
  const fail = (name) => {
    feed?.error(new DOMException("", name));
    stream = feed = null;
  };
  window.cable = {
    port,
    hear: (bytes) => feed?.enqueue(Uint8Array.from(bytes)),
    crackle: () => fail("FramingError"),
    unplug() {
      writable = null;
      fail("NetworkError");
    },
  };
  Object.defineProperty(navigator, "serial", { value: { requestPort: async () => port } });
}

/** Opens the page on a program, with a board at 9600 baud, and gives both to `body`. */
async function withBoard(visit, fragment, body) {
  const words = ["--unpaced", "--pty", "--ui", "none", "--baud", "9600", "--cold"];
  const board = spawn(process.env.KIM1 ?? `${ROOT}target/debug/kim1`, words, { cwd: folder });
  let said = "";
  board.stderr.on("data", (text) => (said += text));
  let device;
  try {
    const [name] = (await until(() => said, /is on \S+;/)).match(/\/dev\/[^;]+/);
    const descriptor = openSync(name, constants.O_RDWR | constants.O_NOCTTY);
    const you = await visit(fragment, { prepare: offerPort });
    await you.page.exposeFunction("openDevice", ({ baudRate, stopBits }) => {
      execFileSync("stty", ["-F", name, stopBits === 2 ? "cstopb" : "-cstopb"]);
      return baudRate === 9600;
    });
    device = new ReadStream(descriptor).on("error", () => {});
    const heard = [];
    device.on("data", (bytes) => heard.push(...bytes));
    // A call into Firefox takes longer than a character does, so each carries all that waits, both ways.
    const exchange = (bytes) => {
      if (bytes.length > 0) window.cable.hear(bytes);
      return window.written.splice(0);
    };
    (async () => {
      while (!device.destroyed) {
        const written = await you.page.evaluate(exchange, heard.splice(0));
        if (!device.destroyed) writeSync(descriptor, Buffer.from(written));
      }
    })().catch(() => {});
    await you.press("Real KIM-1");
    await you.page.select("#upload-baud", "9600");
    await body(you, (from, to) => {
      device.destroy();
      kim1("receive", from, to, "-o", "held.bin", "--port", name, "--baud", "9600");
      return readFileSync(`${folder}/held.bin`, "hex");
    });
  } finally {
    device?.destroy();
    board.kill();
    await once(board, "exit");
  }
}

/** Stores 5A at 0300 and goes back to the monitor. A table makes it long enough for the loader. */
const BYTES = `A95A8D00034C4F1C${Buffer.from(Array.from({ length: 248 }, (_, n) => n * 167)).toString("hex")}`;

test("the program on the desk goes to a real board, in spite of a crackle, and starts", (visit) =>
  withBoard(visit, `#hex=${BYTES}&at=0200`, async (you, memory) => {
    await you.press("Send to the board");
    await you.sees("#upload-detail", /^Sent \d+ of 256 bytes, 0:\d\d left/);
    await you.page.evaluate(() => window.cable.crackle());
    await you.sees("#upload-detail", /^(Sent [1-9]\d*|Verified \d+) of 256 bytes/);
    await you.sees("#upload-news", "Sent and verified 256 bytes, and started at 0200.");
    assert.equal(await you.page.evaluate(() => window.cable.port.writable), null);
    assert.equal(memory("0200", "0300"), `${BYTES.toLowerCase()}5a`);
  }));

test("a port that won't open, Stop and a pulled plug are each explained", (visit) =>
  withBoard(visit, `#hex=${BYTES}&at=0200`, async (you) => {
    await you.page.select("#upload-baud", "300");
    await you.press("Send to the board");
    await you.sees("#upload-news", /^The port can't be opened/);
    await you.page.select("#upload-baud", "9600");
    await you.press("Send to the board");
    await you.sees("#upload-detail", /^Sent/);
    await you.press("Stop sending");
    await you.sees("#upload-news", /^Stopped: \d+ of 256 bytes had been sent/);
    await you.press("Send to the board");
    await you.sees("#upload-detail", /^Sent/);
    await you.page.evaluate(() => window.cable.unplug());
    await you.sees("#upload-news", /^The port has been lost.* Stopped: \d+ of 256/);
  }));

test("with nothing on the desk there is nothing to send", async (visit) => {
  const you = await visit("", { prepare: offerPort });
  await you.press("Real KIM-1", "Send to the board");
  await you.sees("#upload-news", /nothing to send yet/);
});

test("a browser without Web Serial is offered no button", async (visit) => {
  const you = await visit("", { prepare: () => delete Navigator.prototype.serial });
  assert.equal(await you.page.$eval("#real-board", (button) => button.checkVisibility()), false);
});
