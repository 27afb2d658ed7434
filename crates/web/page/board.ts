// The board: a canvas that the module paints, with real buttons over its keys.

import type { Kim, Spot } from "#module";
import { wire } from "./buttons";
import { find, make, part, write } from "./dom";

/** A finer picture than this takes longer to paint than it is worth. */
const MOST_DENSITY = 2;
const MOST_WIDTH = 1400;

/** While a window is being resized, the old picture is stretched. */
const SETTLING_MS = 150;

export class Board {
  private readonly board = part("#board");
  private readonly canvas = find("#board canvas", HTMLCanvasElement);
  private readonly display = part("#display");
  private readonly context = this.canvas.getContext("2d", { alpha: false });
  private readonly keys = new Map<string, HTMLElement>();
  private settling = 0;

  constructor(private readonly kim: Kim) {
    this.fit();
    new ResizeObserver(() => {
      clearTimeout(this.settling);
      this.settling = window.setTimeout(() => this.fit(), SETTLING_MS);
    }).observe(this.board);
  }

  paint(): void {
    for (const patch of this.kim.paint()) {
      const { x, y, width } = patch;
      const pixels = patch.into_pixels() as Uint8ClampedArray<ArrayBuffer>;
      this.context?.putImageData(new ImageData(pixels, width), x, y);
    }
  }

  showDisplay(text: string): void {
    write(this.display, text);
  }

  private fit(): void {
    const density = Math.min(devicePixelRatio, MOST_DENSITY);
    const width = Math.min(Math.round(this.board.clientWidth * density), MOST_WIDTH);
    const isCorner = getComputedStyle(this.board).getPropertyValue("--closeup") !== "";
    const layout = this.kim.fit_board(isCorner, width);
    if (!layout) return;
    [this.canvas.width, this.canvas.height] = [layout.width, layout.height];
    const place = (element: HTMLElement, { x, y, width, height }: Spot): void => {
      const across = (pixels: number): string => `${(100 * pixels) / layout.width}%`;
      const down = (pixels: number): string => `${(100 * pixels) / layout.height}%`;
      Object.assign(element.style, { left: across(x), top: down(y), width: across(width), height: down(height) });
    };
    place(this.display, layout.display);
    for (const key of layout.keys) place(this.keys.get(key.name) ?? this.addKey(key.name), key);
    this.paint();
  }

  private addKey(name: string): HTMLElement {
    const key = make("button", { type: "button" }, name);
    key.dataset.button = name;
    if (name === "SST") key.ariaPressed = "false";
    else key.dataset.held = "";
    wire(this.kim, key);
    this.board.append(key);
    this.keys.set(name, key);
    return key;
  }
}
