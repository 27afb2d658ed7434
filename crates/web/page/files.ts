// Files in and out: picked, dropped or pasted, and the list of those that the page has.

import type { Kim, FileList as Listing } from "#module";
import { afterDrawing } from "./buttons";
import { button, find, make, onSubmit, part, refill, write } from "./dom";
import { turnToMachine } from "./keyboard";
import { drawEntry } from "./sheet";

export function setUpFiles(kim: Kim): void {
  const open = (names: string[]): void => {
    kim.open(names);
    afterDrawing(turnToMachine);
  };
  const picker = find("#open", HTMLInputElement);
  picker.onchange = () => bring(kim, picker, open);

  const hasFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes("Files") ?? false;
  const onDrag = (event: DragEvent): void => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    event.stopPropagation();
    document.body.classList.toggle("dropping", event.type === "dragover");
    if (event.type === "drop" && event.dataTransfer) bring(kim, event.dataTransfer, open);
  };
  // They are caught on the way down, or the editor would take a dropped file for text.
  for (const type of ["dragover", "dragleave", "drop"] as const) addEventListener(type, onDrag, true);

  addEventListener("paste", (event) => {
    const { clipboardData: data, target } = event;
    const isInField =
      target instanceof Element && target.closest("input:not(#typing, [type=file]), textarea, .cm-editor");
    if (!data || (isInField && data.files.length === 0)) return;
    event.preventDefault();
    if (data.files.length > 0) bring(kim, data, open);
    else kim.paste(data.getData("text/plain"));
  });
  const text = find("#pasting textarea", HTMLTextAreaElement);
  onSubmit(part("#pasting"), () => {
    kim.open_text(text.value);
    text.value = "";
    afterDrawing(turnToMachine);
  });
  part("#spare-tape").onclick = () => kim.download_spare_tape();
  part("#undelete").onclick = () => kim.undelete();
}

/** Gives the desk some of the user's files, and then their names to `use`. */
export async function bring(
  kim: Kim,
  from: HTMLInputElement | DataTransfer,
  use: (names: string[]) => void,
): Promise<void> {
  const files = [...(from.files ?? [])];
  // Or choosing the same file again would be no change.
  if (from instanceof HTMLInputElement) from.value = "";
  if (files.length === 0 || !files.every((file) => kim.has_room_for(file.name, file.size))) return;
  const contents: Uint8Array[] = [];
  for (const file of files) {
    const bytes = await file.arrayBuffer().catch(() => undefined);
    if (!bytes) return kim.say(`Error: ${file.name}: it can't be read. If it is a folder, choose the files in it.`);
    contents.push(new Uint8Array(bytes));
  }
  for (const [index, file] of files.entries()) kim.add_file(file.name, contents[index] ?? new Uint8Array());
  use(files.map((file) => file.name));
}

export function showFiles(kim: Kim, listing: Listing): void {
  const rows = listing.files.map(({ name, note }) => {
    const open = (): void => {
      kim.open([name]);
      afterDrawing(turnToMachine);
    };
    const named = (label: string, action: () => void): HTMLElement =>
      Object.assign(button(label, action), { ariaLabel: `${label} ${name}` });
    const entry = drawEntry({ name, note, summary: "", bold: false }, open);
    return make(
      "li",
      {},
      entry,
      named("Download", () => kim.download(name)),
      named("Delete", () => kim.delete(name)),
    );
  });
  refill(part("#file-list"), rows);
  part("#spare-tape").hidden = !listing.has_spare_tape;
  part("#undelete").hidden = listing.deleted === null;
  write(part("#undelete"), `Put ${listing.deleted} back`);
}
