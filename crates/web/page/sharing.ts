// Links: the one that the page was opened with, and new ones.

import type { Kim } from "#module";
import { download, find, part, reveal, write } from "./dom";

/** Some chat programs cut a longer link short. */
const LONG_LINK = 2000;

/** Where `kim1 web` puts a program. The script's own text must not hold such a tag. */
const SLOT = /(<script id="program" type="text\/plain">)[^<]*/;

/** `source` is the page as it was before anything was drawn on it. */
export function setUpSharing(kim: Kim, source: string): void {
  const [pane, box, note] = [part("#sharing"), find("#link", HTMLInputElement), part("#link-note")];
  let fragment = "";
  part("#share").onclick = () => {
    const isEditing = !part("#editor").hidden;
    const made = kim.link(isEditing);
    pane.hidden = made === undefined;
    if (made === undefined) return reveal(part("#status"));
    fragment = made;
    box.value = `${location.href.split("#")[0]}#${fragment}`;
    const notes = [
      isEditing &&
        part("#review").dataset.answer === "Error" &&
        "The source has a mistake, so the link may not run as you mean it to.",
      `The link holds the program${isEditing ? " in the editor" : ""} and its machine. Nothing is uploaded.`,
      location.protocol === "file:" &&
        "It names this computer's copy of the page, so a friend pastes it into their own.",
      box.value.length > LONG_LINK &&
        `It has ${box.value.length} characters, which some chat programs would cut short.`,
    ];
    write(note, notes.filter(Boolean).join(" "));
    reveal(pane);
    box.focus({ preventScroll: true });
    box.select();
  };
  part("#copy-link").onclick = async () => {
    write(
      note,
      (await copy(box.value)) ? "Copied." : "This browser won't let the page copy. Select the link, and copy that.",
    );
  };
  part("#make-page").onclick = () =>
    download(
      "kim1-program.html",
      source.replace(SLOT, (_, tag) => tag + fragment),
    );
}

export async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}
