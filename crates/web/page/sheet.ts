// The desk's dialogs, as a sheet of paper.

import type { Choice, Kim, Paragraph, Setting, Sheet } from "#module";
import { afterDrawing } from "./buttons";
import { button, find, make, onSubmit, part, refill, reveal, write } from "./dom";
import { bring } from "./files";
import { focusMachine, turnToMachine } from "./keyboard";

export class SheetPane {
  private readonly pane = part("#sheet");
  private readonly body = part("#sheet-body");
  private readonly field = find("#spelling [type=text]", HTMLInputElement);

  constructor(private readonly kim: Kim) {
    this.field.oninput = () => kim.spell(this.field.value);
    onSubmit(part("#spelling"), () => this.choose(() => kim.choose(0)));
    const picker = find("#bringing input", HTMLInputElement);
    picker.onchange = () => bring(kim, picker, ([name]) => kim.choose_file(name ?? ""));
  }

  show(sheet: Sheet | null): void {
    const hadFocus = this.pane.contains(document.activeElement);
    this.pane.hidden = !sheet;
    if (sheet) this.fill(sheet);
    const hasLostFocus = hadFocus && (!sheet || !this.pane.contains(document.activeElement));
    if (hasLostFocus && sheet?.has_keyboard) this.pane.focus({ preventScroll: true });
    else if (hasLostFocus) focusMachine();
  }

  private fill(sheet: Sheet): void {
    // As in the window, the sheet takes the board's place when a screen has its own.
    const home = part(sheet.is_crowded_out ? "#left" : "#right");
    if (this.pane.parentElement !== home)
      home.insertBefore(this.pane, part(sheet.is_crowded_out ? "#board" : "#recorder"));
    this.pane.classList.toggle("closable", sheet.closable);
    write(part("#sheet-title"), sheet.title);
    write(part("#turn"), sheet.button);
    part("#turn").hidden = sheet.button === "";
    part("#close").hidden = !sheet.closable;
    part("#spelling").hidden = sheet.typed === null;
    part("#bringing").hidden = !sheet.takes_file;
    if (document.activeElement !== this.field || sheet.typed === "") this.field.value = sheet.typed ?? "";
    refill(this.body, [...sheet.paragraphs.map(drawParagraph), ...this.drawChoices(sheet)]);
  }

  private drawChoices({ choices, rows, command_line }: Sheet): HTMLElement[] {
    if (rows.length > 0) {
      const line = make("p", { className: "small" }, "At a command line: ", make("code", {}, command_line));
      return [...rows.map((row) => this.drawSetting(row, choices)), line];
    }
    const items = choices.map((choice, index) => this.drawChoice(choice, index));
    return items.length > 0 ? [make("ul", { className: "entries" }, ...items)] : [];
  }

  private drawSetting({ name, about, choices: [first, end] }: Setting, choices: Choice[]): HTMLElement {
    const buttons = choices.slice(first, end).map(({ name, is_marked }, index) => {
      const choice = button(name, () => this.kim.choose(first + index), is_marked ? "amber" : "");
      return Object.assign(choice, { ariaPressed: String(is_marked) });
    });
    const legend = make("legend", {}, make("b", {}, name), " ", make("span", { className: "small" }, about));
    return make("fieldset", { className: "row" }, legend, ...buttons);
  }

  private drawChoice(choice: Choice, index: number): HTMLElement {
    const entry = drawEntry(choice, () => this.choose(() => this.kim.choose(index)));
    const beside = button(choice.button, () => this.choose(() => this.kim.choose_beside(index)), "amber");
    return make("li", {}, entry, choice.button && beside);
  }

  /** A choice leads to another list, or back to the machine. */
  private choose(action: () => void): void {
    action();
    afterDrawing(() => (this.kim.is_choosing() ? reveal(this.pane) : turnToMachine()));
  }
}

export function drawEntry(entry: Omit<Choice, "button" | "is_marked">, onclick: () => void): HTMLElement {
  const made = button("", onclick, "entry");
  made.append(
    make("span", { className: entry.bold ? "name bold" : "name" }, entry.name),
    " ",
    make("span", { className: "note" }, entry.note),
    " ",
    entry.summary && make("span", { className: "summary" }, entry.summary),
  );
  return made;
}

function drawParagraph({ label, text, apart, is_heading }: Paragraph): HTMLElement {
  if (is_heading) return make("h3", {}, text);
  return make(
    "p",
    { className: apart ? "prose apart" : "prose" },
    label && make("b", {}, label),
    make("span", {}, text),
  );
}
