// The host's keys, and which element has them.

import type { Kim } from "#module";
import { part, reveal } from "./dom";

export function setUpKeyboard(kim: Kim): void {
  addEventListener("keydown", (event) => {
    if (!isForMachine(event)) return;
    // AltGr comes as Ctrl and Alt together.
    const ctrl = event.ctrlKey && !event.altKey;
    const isBrowsers = ctrl && (event.key === "v" || (event.key === "c" && !getSelection()?.isCollapsed));
    if (!isBrowsers && kim.key_down(event.key, ctrl, event.code, event.repeat)) event.preventDefault();
  });
  addEventListener("keyup", (event) => kim.key_up(event.code));
  addEventListener("blur", () => kim.key_up(undefined));
  // After a click on a button, Enter is GO again and does not click it twice.
  addEventListener("click", (event) => {
    const clicked =
      event.target instanceof Element && event.target.closest("[data-button], .entry, #score button, #games button");
    const isTyping = document.activeElement?.matches("#typing, #spelling input");
    if (clicked && event.detail > 0 && !isTyping) focusMachine();
  });
}

export function focusMachine(): void {
  part(part("#teletype").hidden ? "#board" : "#paper").focus({ preventScroll: true });
}

/** Gives the machine the keyboard, and scrolls to its screen or, with none, to the board. */
export function turnToMachine(): void {
  focusMachine();
  const screen = [part("#teletype"), part("#video")].find((it) => !it.hidden);
  reveal(screen ?? part("#board"));
}

function isForMachine(event: KeyboardEvent): boolean {
  const { target, key } = event;
  if (event.defaultPrevented || event.isComposing || event.metaKey || key === "Tab") return false;
  if (event.altKey && !event.ctrlKey && !/^[ -~]$/.test(key)) return false;
  if (!(target instanceof Element) || target.matches("#typing") || /^F\d+$/.test(key)) return true;
  if (target.closest("input, textarea, select, .cm-editor, pre")) return key === "Escape" && !!target.closest("#sheet");
  return !(target.closest("button, summary") && (key === "Enter" || key === " "));
}
