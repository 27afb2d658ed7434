// The teletype: its screen as real text, and typing on a phone.

import type { Kim, Paper, Row } from "#module";
import { all, find, make, part, write } from "./dom";

const COLUMNS = 80;
const ROWS = 24;

/** The narrowest character that can be read on a phone, in pixels. */
const NARROWEST = 7.2;

export class Teletype {
  private readonly pane = part("#teletype");
  private readonly paper = part("#paper");
  private readonly typing = find("#typing", HTMLInputElement);
  private readonly scrollback = find("#scrollback", HTMLInputElement);
  private readonly control = part("#control");
  /** Each row that is shown, as JSON. One that has not changed keeps its selection. */
  private shown: string[] = [];
  private typed = "";
  private cell = { width: 1, height: 1 };
  private takesClicks = false;

  constructor(private readonly kim: Kim) {
    new ResizeObserver(() => requestAnimationFrame(() => this.fit())).observe(this.paper);
    addEventListener("resize", () => this.fit());
    this.paper.addEventListener("click", (event) => this.click(event));
    this.paper.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
    this.scrollback.oninput = () => kim.scroll_paper(this.scrollback.valueAsNumber);
    this.typing.addEventListener("input", () => this.followTyping());
    this.typing.addEventListener("keydown", (event) => this.keyInField(event));
    this.control.onclick = () => this.holdControl(this.control.ariaPressed === "false");
    for (const key of all("[data-key]")) key.onclick = () => this.tap(key.dataset.key ?? "", "ctrl" in key.dataset);
    // These keys must not take the focus, or the phone would put its own keyboard away.
    part("#lacking").onmousedown = (event) => event.preventDefault();
  }

  show(paper: Paper | null): void {
    this.pane.hidden = !paper;
    document.body.classList.toggle("at-teletype", !!paper);
    if (!paper) return;
    const rows = paper.rows.map((row) => JSON.stringify(row));
    for (const [index, row] of paper.rows.entries()) {
      const old = this.paper.children[index];
      if (!old) this.paper.append(drawRow(row));
      else if (rows[index] !== this.shown[index]) old.replaceWith(drawRow(row));
    }
    while (this.paper.children.length > rows.length) this.paper.lastChild?.remove();
    [this.shown, this.takesClicks] = [rows, paper.takes_clicks];
    this.paper.style.cursor = paper.takes_clicks ? "pointer" : "";
    this.scrollback.hidden = paper.history === 0;
    this.scrollback.max = String(paper.history);
    this.scrollback.value = String(paper.history - paper.back);
    write(part("#teletype-note"), paper.note);
    write(part("#send"), paper.is_sending ? "Stop sending" : "Send a file");
  }

  /** Chooses the type that fills the glass, in whole rows. */
  private fit(): void {
    const width = this.paper.clientWidth;
    if (width === 0) return;
    const ruler = make("canvas", {}).getContext("2d");
    if (ruler) ruler.font = `100px ${getComputedStyle(this.paper).fontFamily}`;
    const advance = (ruler?.measureText("0").width ?? 60) / 100;
    const columns = Math.min(COLUMNS, Math.floor(width / NARROWEST));
    const tallest = innerWidth > 700 ? Math.max((innerHeight - 180) / ROWS / 1.2, 12) : Infinity;
    // Half a column to spare, since a browser may round the size of its type up.
    const size = Math.min(width / (columns + 0.5) / advance, tallest);
    this.cell = { width: size * advance, height: Math.round(size * (columns < COLUMNS ? 1.4 : 1.2)) };
    Object.assign(this.paper.style, { fontSize: `${size}px`, lineHeight: `${this.cell.height}px` });
    this.paper.style.setProperty("--leading", `${Math.max(0, this.cell.height - 1.16 * size) / 2}px`);
    this.kim.fit_paper(columns);
  }

  private click(event: MouseEvent): void {
    if (getSelection()?.isCollapsed === false) return;
    const row = event.target instanceof Element && event.target.closest<HTMLElement>("[data-row]");
    if (this.takesClicks && row) {
      const across = Math.floor((event.clientX - row.getBoundingClientRect().left) / this.cell.width);
      this.kim.click_paper(Number(row.dataset.row), Number(row.dataset.column) + across);
    } else if (matchMedia("(pointer: coarse)").matches) {
      this.typing.focus({ preventScroll: true });
    }
  }

  private wheel(event: WheelEvent): void {
    const before = this.scrollback.valueAsNumber;
    this.scrollback.valueAsNumber += 3 * Math.sign(event.deltaY);
    if (event.ctrlKey || this.scrollback.valueAsNumber === before) return;
    event.preventDefault();
    this.kim.scroll_paper(this.scrollback.valueAsNumber);
  }

  private keyInField(event: KeyboardEvent): void {
    const isCharacter = event.key.length === 1 && !event.ctrlKey;
    // Characters, and rubbing them out, come as changes to the field.
    if (isCharacter || (event.key === "Backspace" && this.typed !== "")) event.stopPropagation();
    if (event.key === "Enter") this.clearField();
  }

  /** Android's keyboards name no keys, so what was typed is told from how the field has changed. */
  private followTyping(): void {
    const [before, now] = [[...this.typed], [...this.typing.value]];
    let same = 0;
    while (same < before.length && before[same] === now[same]) same++;
    this.typed = this.typing.value;
    for (const _ of before.slice(same)) this.tap("Backspace", false);
    for (const character of now.slice(same)) this.tap(character, false);
  }

  private tap(key: string, ctrl: boolean): void {
    const hasControl = this.control.ariaPressed === "true";
    this.kim.type_key(key, ctrl || hasControl);
    this.holdControl(false);
    if (key === "Enter" || hasControl) this.clearField();
  }

  private holdControl(isHeld: boolean): void {
    this.control.ariaPressed = String(isHeld);
  }

  private clearField(): void {
    this.typed = "";
    this.typing.value = "";
  }
}

function drawRow({ row, column, runs }: Row): HTMLElement {
  const colour = (rgb: number): string => `#${rgb.toString(16).padStart(6, "0")}`;
  const line = make("div", {});
  Object.assign(line.dataset, { row, column });
  for (const { text, look } of runs) {
    const span = make("span", {}, text);
    span.style.color = colour(look.ink);
    if (look.paper !== null) span.style.background = colour(look.paper);
    if (look.bold) span.style.fontWeight = "bold";
    if (look.underline) span.style.textDecoration = "underline";
    line.append(span);
  }
  return line;
}
