// Loads a real KIM-1, where the browser has Web Serial.

import type { Kim, Upload } from "#module";
import { find, make, part, reveal, write } from "./dom";
import { focusMachine } from "./keyboard";

/** As much of Web Serial as is used here. TypeScript's own library lacks it. */
interface SerialPort {
  readonly readable: ReadableStream<Uint8Array> | null;
  readonly writable: WritableStream<Uint8Array> | null;
  open(options: { baudRate: number; stopBits: number; bufferSize: number }): Promise<void>;
  close(): Promise<void>;
}

interface Serial {
  requestPort(): Promise<SerialPort>;
}

/** A timer can't wait less than this, and in a hidden tab it waits a second. */
const SHORTEST_TIMER_MS = 25;
/** How often the progress is shown, and Stop is heeded, while the line is silent. */
const GLANCE_MS = 200;

/** An open port, and what it has heard. */
class Line {
  private heard: number[] = [];
  private reader: ReadableStreamDefaultReader<Uint8Array> | undefined;
  private readonly listening: Promise<void>;
  private isOpen = true;
  private wake = (): void => {};

  private constructor(
    private readonly port: SerialPort,
    readonly baud: number,
  ) {
    this.listening = this.listen();
  }

  static async open(port: SerialPort, baud: number): Promise<Line> {
    await port.open({ baudRate: baud, stopBits: 2, bufferSize: 16384 });
    return new Line(port, baud);
  }

  async close(): Promise<void> {
    this.isOpen = false;
    await this.reader?.cancel().catch(() => {});
    await this.listening;
    await this.port.close().catch(() => {});
  }

  async say(bytes: number[]): Promise<void> {
    const writer = this.isOpen ? this.port.writable?.getWriter() : undefined;
    if (!writer) throw new Error("it has been unplugged");
    try {
      if (bytes.length > 0) await writer.write(Uint8Array.from(bytes));
    } finally {
      writer.releaseLock();
    }
  }

  /** Whatever arrives first within this time, or a shorter one. */
  async hear(patience: number): Promise<Uint8Array> {
    if (this.heard.length === 0) {
      const { port1, port2 } = new MessageChannel();
      let timer: number | undefined;
      await new Promise<void>((done) => {
        this.wake = done;
        port1.onmessage = () => done();
        if (patience < SHORTEST_TIMER_MS) port2.postMessage(null);
        else timer = window.setTimeout(done, Math.min(patience, GLANCE_MS));
      });
      clearTimeout(timer);
      port1.close();
    }
    return Uint8Array.from(this.heard.splice(0));
  }

  /** A break or a framing error ends the stream, and the port offers a new one. Only losing it doesn't. */
  private async listen(): Promise<void> {
    while (this.isOpen && this.port.readable) {
      this.reader = this.port.readable.getReader();
      try {
        for (let read = await this.reader.read(); !read.done; read = await this.reader.read()) {
          this.heard.push(...read.value);
          this.wake();
        }
      } catch {
        // The transfer sees a lost character.
      } finally {
        this.reader.releaseLock();
      }
    }
    this.isOpen = false;
    this.wake();
  }
}

export function setUpSerial(kim: Kim): void {
  const { serial } = navigator as { serial?: Serial };
  if (!serial) return;
  const [opener, pane, sender] = [part("#real-board"), part("#uploading"), part("#upload")];
  const [news, detail, bar] = [part("#upload-news"), part("#upload-detail"), find("#upload-bar", HTMLProgressElement)];
  const notes = part("#upload-notes");
  const [speed, go] = [find("#upload-baud", HTMLSelectElement), find("#upload-go", HTMLInputElement)];
  let running: AbortController | undefined;

  const show = (isShown: boolean): void => {
    pane.hidden = !isShown;
    opener.ariaExpanded = String(isShown);
    if (isShown) reveal(pane);
    else focusMachine();
  };
  opener.hidden = false;
  opener.onclick = () => show(pane.hidden === true);
  part("#upload-close").onclick = () => show(false);

  /** Returns the last word. */
  const run = async (upload: Upload, port: SerialPort, baud: number, stop: AbortSignal): Promise<string> => {
    let line: Line;
    try {
      line = await Line.open(port, baud);
    } catch {
      return "The port can't be opened. Close any other program that has it. On Linux, you must be in the group dialout.";
    }
    try {
      const began = performance.now();
      for (let heard: Uint8Array = new Uint8Array(); !stop.aborted; ) {
        const step = upload.poll(performance.now() - began, heard);
        notes.append(...step.notices.map((notice) => make("li", {}, notice)));
        if (step.ending !== undefined) return step.ending;
        if (step.baud !== line.baud) {
          await line.close();
          line = await Line.open(port, step.baud);
        }
        await line.say(step.bytes);
        bar.value = step.fraction;
        write(detail, step.progress);
        heard = await line.hear(began + step.alarm - performance.now());
      }
      return upload.how_far();
    } catch {
      return `The port has been lost: check the adapter's plug. ${upload.how_far()}`;
    } finally {
      await line.close();
    }
  };

  sender.onclick = async () => {
    if (running) return running.abort();
    const baud = Number(speed.value);
    const upload = kim.upload(baud, go.checked);
    if (!upload) return write(news, "There is nothing to send yet: open a program, write one or key one in.");
    running = new AbortController();
    const port = await serial.requestPort().catch(() => undefined);
    write(news, "");
    notes.replaceChildren();
    write(sender, "Stop sending");
    bar.hidden = false;
    const ending = port ? await run(upload, port, baud, running.signal) : "No port was chosen.";
    upload.free();
    running = undefined;
    write(news, ending);
    write(detail, "");
    write(sender, "Send to the board");
    bar.hidden = true;
  };
}
