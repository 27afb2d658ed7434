// The debugger's pane.

import type { Inspected, Instruction, Kim, Move, Value } from "#module";
import { afterDrawing } from "./buttons";
import { all, button, find, make, onSubmit, part, refill, write } from "./dom";

/** The bytes in a row of memory. */
const ROW = 8;

/** So many characters of the commands' answers are kept. */
const LOG_LENGTH = 50_000;

export class DebuggerPane {
  private readonly registers = new Map<string, HTMLInputElement>();
  private readonly flags = new Map<string, HTMLElement>();
  private readonly bytes: HTMLInputElement[] = [];
  private readonly addresses: HTMLElement[] = [];
  /** The address of the first byte in sight, and which byte after that has the keyboard. */
  private first = 0;
  private chosen = 0;
  private code = "";

  constructor(private readonly kim: Kim) {
    for (const mover of all("[data-move]")) mover.onclick = () => kim.debug(mover.dataset.move as Move);
    part("#who").onclick = () => kim.debug({ who: this.addressOf(this.chosen) });
    const place = find("#looking input", HTMLInputElement);
    onSubmit(part("#looking"), () => {
      const address = kim.look_at(place.value);
      if (address !== undefined) afterDrawing(() => this.choose(address - this.first));
    });
    const command = find("#prompt input", HTMLInputElement);
    onSubmit(part("#prompt"), () => {
      this.print(`> ${command.value}\n`);
      kim.debug({ command: command.value });
      command.value = "";
    });
  }

  show(seen: Inspected): void {
    write(part("#stop"), seen.headline);
    write(part("#continue"), seen.is_running ? "Break" : "Continue");
    for (const register of seen.registers)
      showValue(this.registers.get(register.name) ?? this.addRegister(register), register);
    for (const { name, hex, is_changed } of seen.flags) {
      const flag = this.flags.get(name) ?? this.addFlag(name);
      flag.ariaPressed = String(hex === "1");
      flag.classList.toggle("changed", is_changed);
    }
    // A row that was replaced between a press and its release would lose the click.
    if (this.code !== JSON.stringify(seen.code))
      refill(
        part("#listing"),
        seen.code.map((row) => this.drawInstruction(row)),
      );
    this.code = JSON.stringify(seen.code);
    part("#frames").replaceChildren(...seen.calls.map((call) => make("li", {}, call)));
    write(part("#stack"), seen.stack);
    this.first = seen.address;
    for (const [index, byte] of seen.memory.entries()) {
      const field = this.bytes[index] ?? this.addByte(index);
      field.ariaLabel = byte.name;
      showValue(field, byte);
      const margin = this.addresses[index / ROW];
      if (margin) write(margin, byte.name);
    }
    write(part("#writer"), seen.last_write);
  }

  print(text: string): void {
    const log = part("#log");
    log.hidden = false;
    log.textContent = `${log.textContent}${text}`.slice(-LOG_LENGTH);
    log.scrollTop = log.scrollHeight;
  }

  private drawInstruction({ address, text, has_breakpoint, is_current, is_pointed_out }: Instruction): HTMLElement {
    const row = button(text, () => this.kim.debug({ breakpoint: address }), is_pointed_out ? "changed" : "");
    Object.assign(row, {
      ariaPressed: String(has_breakpoint),
      ariaCurrent: String(is_current),
      title: "Set or remove a breakpoint",
    });
    return make("li", {}, row);
  }

  private addRegister({ name, hex }: Value): HTMLInputElement {
    const field = hexField(hex.length, (value) => this.kim.debug({ set: [name, value] }));
    field.ariaLabel = `Register ${name}`;
    field.style.setProperty("--digits", String(hex.length));
    part("#registers").append(make("label", {}, name, field));
    this.registers.set(name, field);
    return field;
  }

  private addFlag(name: string): HTMLElement {
    const flag = button(name, () => this.kim.debug({ set: [name, flag.ariaPressed === "true" ? 0 : 1] }));
    flag.ariaLabel = `Flag ${name}`;
    part("#registers").append(flag);
    this.flags.set(name, flag);
    return flag;
  }

  private addByte(index: number): HTMLInputElement {
    const field = hexField(2, (value) => {
      this.kim.debug({ poke: [this.addressOf(index), value] });
      if (document.activeElement === field) this.choose(index + 1);
    });
    field.tabIndex = index === this.chosen ? 0 : -1;
    field.addEventListener("focus", () => this.choose(index));
    field.addEventListener("keydown", (event) => {
      const rows = this.bytes.length;
      const by = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -ROW, ArrowDown: ROW, PageUp: -rows, PageDown: rows }[
        event.key
      ];
      if (by === undefined) return;
      event.preventDefault();
      this.choose(index + by);
    });
    if (index % ROW === 0) {
      this.addresses.push(make("span", { ariaHidden: "true" }));
      part("#memory").append(make("div", {}, this.addresses.at(-1) ?? ""));
    }
    part("#memory").lastChild?.appendChild(field);
    this.bytes.push(field);
    return field;
  }

  /** Gives a byte the keyboard. One that is out of sight is scrolled to. */
  private choose(index: number): void {
    const beyond = index < 0 ? index : Math.max(0, index - this.bytes.length + ROW);
    const scroll = Math.floor(beyond / ROW) * ROW;
    if (scroll !== 0) this.kim.look_at(`$${this.addressOf(scroll).toString(16)}`);
    this.chosen = index - scroll;
    for (const [other, field] of this.bytes.entries()) field.tabIndex = other === this.chosen ? 0 : -1;
    this.bytes[this.chosen]?.focus();
    this.bytes[this.chosen]?.select();
  }

  private addressOf(index: number): number {
    return (this.first + index) & 0xffff;
  }
}

/** A value is stored with its last digit, or by Enter. Anything but hex is taken back. */
function hexField(digits: number, store: (value: number) => void): HTMLInputElement {
  const field = make("input", { type: "text", maxLength: digits, autocomplete: "off", spellcheck: false });
  const enter = (): void => {
    if (!isHalfTyped(field)) return;
    const typed = field.value;
    delete field.dataset.typing;
    field.value = field.dataset.value ?? "";
    if (document.activeElement === field) field.select();
    if (/^[\da-f]+$/i.test(typed)) store(Number.parseInt(typed, 16));
  };
  field.onfocus = () => field.select();
  field.oninput = () => {
    field.dataset.typing = "";
    if (field.value.length === digits) enter();
  };
  field.onchange = enter;
  field.onblur = enter;
  return field;
}

function isHalfTyped(field: HTMLInputElement): boolean {
  return field.dataset.typing !== undefined;
}

function showValue(field: HTMLInputElement, { hex, is_changed, is_writable }: Value): void {
  field.dataset.value = hex;
  field.readOnly = !is_writable;
  field.classList.toggle("changed", is_changed);
  if (isHalfTyped(field) || field.value === hex) return;
  field.value = hex;
  if (document.activeElement === field) field.select();
}
