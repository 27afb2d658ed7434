// The buttons that the desk knows by name, which is in their `data-button`.

import type { Kim, Lamp } from "#module";
import { all, part, reveal } from "./dom";

/** Each is drawn with a pen, in a box of 26 by 22. */
const ICONS: Record<string, string> = {
  cap: "M2 8l11-5 11 5-11 5zM7 11v5l6 3 6-3v-5M24 8v7",
  list: "M5 5h1M5 11h1M5 17h1M10 5h11M10 11h11M10 17h11",
  open: "M4 18V4h6l2 2h8v3M4 18l3.5-9H23l-3 9z",
  pen: "M5 19l1-5L17 3l4 4-11 11zM14.5 5.5l4 4",
  save: "M5 14v5h16v-5M13 3v11M9 10l4 4 4-4",
  plug: "M10 2v4M16 2v4M7 6h12v4a6 6 0 0 1-12 0zM13 16v4",
  share: "M11 13l4-4M12 6l2-2a4.2 4.2 0 0 1 6 6l-2 2M14 16l-2 2a4.2 4.2 0 0 1-6-6l2-2",
  help: "M13 2.5a8.5 8.5 0 1 0 .01 0M10.5 9a2.6 2.6 0 1 1 3.5 2.4q-1 .5-1 1.6M13 15.6v.2",
  switch: "M4 3h18v13H4zM8 7l3 2.5L8 12M13 12h4M9 19.5h8",
  tape: "M3 4h20v15H3zM9 8a2 2 0 1 0 .01 0M17 8a2 2 0 1 0 .01 0M7 19l2-4h8l2 4",
  map: "M5 3h16v16H5zM5 8.3h16M5 13.7h16M10.3 3v16M15.7 3v16",
  bug: "M9 8h8v7a4 4 0 0 1-8 0zM10 8V7a3 3 0 0 1 6 0v1M4 12h5M17 12h5M5 6l4 3M21 6l-4 3M5 18l4-2.5M21 18l-4-2.5",
  sliders: "M4 5h18M4 11h18M4 17h18M9 3v4M17 9v4M12 15v4",
  sound: "M4 8h4l5-4.5v15L8 14H4zM16.5 8a4 4 0 0 1 0 6M19 5a8 8 0 0 1 0 12",
  pause: "M8 4h3v14H8zM15 4h3v14h-3z",
  dial: "M5 17a9 9 0 1 1 16 0M13 13L9.5 8",
  back: "M5.5 9a8 8 0 1 1 .5 6M4.5 4.5L5.5 9l4.5-1M13.5 7v4.5l3 2",
};

export function setUpButtons(kim: Kim): void {
  for (const owner of all("[data-icon]")) owner.prepend(icon(ICONS[owner.dataset.icon ?? ""] ?? ""));
  for (const named of all("[data-button]")) wire(kim, named);
}

export function wire(kim: Kim, element: HTMLElement): void {
  const { button: name = "", held, shows } = element.dataset;
  let isPressedByPointer = false;
  if (held !== undefined) {
    element.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      element.setPointerCapture(event.pointerId);
      isPressedByPointer = true;
      kim.press(name);
    });
    element.addEventListener("lostpointercapture", () => kim.release(name));
    element.addEventListener("contextmenu", (event) => event.preventDefault());
  }
  element.addEventListener("click", (event) => {
    // A keyboard or a screen reader clicks without a pointer.
    if (!isPressedByPointer || event.detail === 0) {
      kim.press(name);
      kim.release(name);
    }
    isPressedByPointer = false;
    if (shows) afterDrawing(() => show(part(`#${shows}`), event.detail === 0));
  });
}

export function showLamps(lamps: Lamp[]): void {
  for (const { name, lit, hint } of lamps) {
    for (const element of all(`[data-button="${name}"]`)) {
      element.classList.toggle("lit", lit);
      element.title = hint;
      if (element.ariaPressed !== null) element.ariaPressed = String(lit);
    }
  }
}

/** The frame's own drawing was asked for first, so this comes after it. */
export function afterDrawing(action: () => void): void {
  requestAnimationFrame(action);
}

function show(pane: HTMLElement, takesFocus: boolean): void {
  if (pane.hidden) return;
  reveal(pane);
  if (takesFocus && pane.id === "sheet") pane.focus({ preventScroll: true });
}

function icon(outline: string): SVGElement {
  const namespace = "http://www.w3.org/2000/svg";
  const [svg, path] = [document.createElementNS(namespace, "svg"), document.createElementNS(namespace, "path")];
  svg.setAttribute("viewBox", "0 0 26 22");
  svg.ariaHidden = "true";
  path.setAttribute("d", outline);
  svg.append(path);
  return svg;
}
