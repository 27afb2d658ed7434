// A lesson's step. The board's own picture marks the key that comes next.

import type { LessonStep } from "#module";
import { all, make, part, reveal, write } from "./dom";

export function showLesson(step: LessonStep | null): void {
  const [pane, text] = [part("#lesson"), part("#lesson-text")];
  const isNew = step !== null && (pane.hidden || part("#lesson h2").textContent !== step.title);
  pane.hidden = !step;
  for (const key of all("#board button")) key.ariaCurrent = key.dataset.button === step?.keys[0] ? "step" : null;
  if (!step) return;
  write(part("#lesson h2"), step.title);
  write(part("#lesson-progress"), step.progress);
  // A screen reader says whatever is replaced, so the text is left alone until it changes.
  const paragraphs = step.text.map(([words, isListing]) => make("p", { className: isListing ? "listing" : "" }, words));
  const parts = [make("h3", {}, step.heading), ...paragraphs];
  if (text.textContent !== parts.map((it) => it.textContent).join("")) {
    text.replaceChildren(...parts);
    text.scrollTop = 0;
  }
  write(part("#lesson-slip"), step.slip);
  write(part("#lesson-prompt"), step.prompt);
  part("#lesson-keys").replaceChildren(...step.keys.map((legend) => make("kbd", {}, legend)));
  write(part("#onward"), step.onward);
  part("#onward").hidden = step.onward === "";
  if (isNew) reveal(pane);
}
