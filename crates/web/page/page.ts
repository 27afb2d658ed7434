// Draws what has changed on the desk, and serves its requests.

import type { Bookmark, Changes, Game, Kim, Pane, Request, Status, Verdict } from "#module";
import { Board } from "./board";
import { afterDrawing, setUpButtons, showLamps } from "./buttons";
import { DebuggerPane } from "./debugger";
import { all, button, download, part, reveal, write } from "./dom";
import { Editor } from "./editor";
import { setUpFiles, showFiles } from "./files";
import { MapPane, showRecorder, showVideo } from "./instruments";
import { focusMachine, setUpKeyboard } from "./keyboard";
import { showLesson } from "./lesson";
import { ScorePane } from "./score";
import { setUpSerial } from "./serial";
import { copy, setUpSharing } from "./sharing";
import { SheetPane } from "./sheet";
import { Loudspeaker } from "./sound";
import type { Store } from "./storage";
import { SwitchPane } from "./switches";
import { Teletype } from "./teletype";

/** How to draw each part of the view. */
type Painters = { [Part in keyof Changes]-?: (value: Exclude<Changes[Part], undefined>) => void };

export class Page {
  private readonly board: Board;
  private readonly debugger: DebuggerPane;
  private readonly loudspeaker = new Loudspeaker();
  private readonly painters: Painters;
  private madeEditor: Editor | undefined;

  constructor(
    private readonly kim: Kim,
    source: string,
    private readonly store: Store | undefined,
    noteBookmark: (bookmark: Bookmark) => void,
  ) {
    setUpButtons(kim);
    setUpKeyboard(kim);
    setUpFiles(kim);
    setUpSharing(kim, source);
    setUpSerial(kim);
    this.setUpPanes();
    this.board = new Board(kim);
    this.debugger = new DebuggerPane(kim);
    const [teletype, score, sheet, map] = [new Teletype(kim), new ScorePane(kim), new SheetPane(kim), new MapPane(kim)];
    const switches = new SwitchPane(kim);
    this.painters = {
      display: (text) => this.board.showDisplay(text),
      status: showStatus,
      verdict: showVerdict,
      lamps: showLamps,
      pins: (pins) => switches.show(pins),
      games: (games) => this.showGames(games),
      panes: (panes) => this.showPanes(panes),
      paper: (paper) => teletype.show(paper),
      score: (shown) => score.show(shown),
      lesson: showLesson,
      sheet: (shown) => sheet.show(shown),
      picture: (picture) => showVideo(kim, picture),
      recorder: showRecorder,
      map: (shown) => map.show(shown),
      files: (files) => showFiles(kim, files),
      sources: (sources) => this.editor.show(sources),
      breakpoints: (lines) => this.editor.showBreakpoints(lines),
      here: (line) => this.editor.showHere(line),
      inspection: (inspection) => this.debugger.show(inspection),
      bookmark: noteBookmark,
    };
  }

  draw(): void {
    for (const [name, value] of Object.entries(this.kim.changes())) {
      (this.painters[name as keyof Changes] as (value: unknown) => void)(value);
    }
    this.board.paint();
    this.loudspeaker.play(this.kim.sound());
    this.serve();
  }

  serve(): void {
    for (const request of this.kim.take_requests()) this.carryOut(request);
  }

  /** Most visitors only play, so the editor is not made until it is wanted. */
  private get editor(): Editor {
    this.madeEditor ??= new Editor(this.kim);
    return this.madeEditor;
  }

  private carryOut(request: Request): void {
    const { kim, store } = this;
    const bytes = "path" in request ? (kim.file(request.path) as Uint8Array<ArrayBuffer> | undefined) : undefined;
    const refused = (): void => kim.say("This browser won't let the page use the clipboard by a button.");
    switch (request.kind) {
      case "keep":
        if (bytes) store?.keep(request.path, bytes, request.replaces, request.rescue);
        break;
      case "forget":
        store?.forget(request.path);
        break;
      case "download":
        if (bytes) download(request.path.split("/").at(-1) ?? "", bytes);
        break;
      case "print":
        this.debugger.print(request.text);
        break;
      case "readClipboard":
        (async () => kim.paste(await navigator.clipboard.readText()))().catch(refused);
        break;
      case "copy":
        copy(request.text).then((isDone) => isDone || refused());
        break;
    }
  }

  private setUpPanes(): void {
    for (const opener of all("[data-pane]")) {
      const name = opener.dataset.pane as Pane;
      opener.onclick = () => {
        const pane = part(`#${name}`);
        this.kim.show_pane(name, pane.hidden === true);
        afterDrawing(() => {
          if (pane.hidden) return;
          reveal(pane);
          // On a phone that would bring up a keyboard over the source.
          if (name === "editor" && !matchMedia("(pointer: coarse)").matches) this.editor.focus();
          else pane.querySelector("button")?.focus({ preventScroll: true });
        });
      };
    }
    for (const closer of all("[data-closes]")) {
      const pane = closer.closest("section");
      closer.onclick = () => {
        if (pane?.id === "sharing") pane.hidden = true;
        else this.kim.show_pane(pane?.id as Pane, false);
        focusMachine();
      };
    }
  }

  private showPanes(panes: Pane[]): void {
    for (const opener of all("[data-pane]")) {
      const isShown = panes.includes(opener.dataset.pane as Pane);
      opener.ariaExpanded = String(isShown);
      part(`#${opener.dataset.pane}`).hidden = !isShown;
    }
  }

  private showGames(games: Game[]): void {
    part("#games").hidden = games.length === 0;
    part("#games").replaceChildren(
      ...games.map(({ name, title }) => button(title, () => this.kim.play(name), "amber")),
    );
  }
}

function showStatus({ text, offer, speed }: Status): void {
  write(part("#status p"), text);
  write(part("#offer"), offer);
  part("#offer").hidden = offer === "";
  write(part("#speed"), speed);
}

function showVerdict({ answer, headline, detail }: Verdict): void {
  part("#verdict").dataset.answer = answer;
  write(part("#verdict b"), headline);
  write(part("#verdict span"), detail);
}
