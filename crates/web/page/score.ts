// A word game's score sheet, whose letters are a phone's way to type.

import type { Kim, Letter, ScoreSheet } from "#module";
import { button, make, part, refill, write } from "./dom";

export class ScorePane {
  private readonly keys = new Map<string, HTMLElement>();

  constructor(private readonly kim: Kim) {}

  show(sheet: ScoreSheet | null): void {
    part("#score").hidden = !sheet;
    if (!sheet) return;
    write(part("#score h2"), sheet.title);
    write(part("#tally"), sheet.tally);
    part("#guesses").replaceChildren(...sheet.rows.map(drawGuess));
    part("#marks").replaceChildren(...sheet.marks.map((mark) => make("span", {}, drawTile(mark), mark.meaning)));
    const labels = sheet.buttons.map((label) => this.key(label));
    this.arrange(part("#plays"), [labels]);
    const rows = sheet.keyboard.map((row) => row.map((tile) => mark(this.key(tile.letter), tile)));
    this.arrange(part("#letters"), rows);
  }

  /** A key stays the same element, or one that was drawn again under a finger would lose its tap. */
  private key(label: string): HTMLElement {
    const key = this.keys.get(label) ?? button(label, () => this.kim.make_move(label));
    this.keys.set(label, key);
    return key;
  }

  private arrange(holder: HTMLElement, rows: HTMLElement[][]): void {
    const labels = rows.flat().map((key) => key.textContent);
    if (holder.textContent === labels.join("")) return;
    refill(
      holder,
      rows.map((row) => make("div", {}, ...row)),
    );
  }
}

function drawGuess(tiles: Letter[]): HTMLElement {
  const words = tiles.filter((tile) => tile.letter).map(spoken);
  const row = make("div", { role: "img", ariaLabel: words.join("; ") || "No guess" });
  row.append(...tiles.map(drawTile));
  return row;
}

function drawTile(tile: Letter): HTMLElement {
  const square = make("i", {}, tile.letter);
  square.dataset.mark = tile.mark;
  return square;
}

function mark(key: HTMLElement, tile: Letter): HTMLElement {
  key.dataset.mark = tile.mark;
  // The keypad has buttons that are called A to F.
  key.ariaLabel = `Letter ${spoken(tile)}`;
  return key;
}

function spoken({ letter, meaning }: Letter): string {
  return meaning ? `${letter}, ${meaning}` : letter;
}
