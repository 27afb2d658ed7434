// The editor: CodeMirror, with what the assembler makes of each line beside it.

import { defaultKeymap, history, historyKeymap, insertTab } from "@codemirror/commands";
import { type Diagnostic, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { highlightSelectionMatches, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension, type Text } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import type { Editing, Fault, Kim } from "#module";
import { assembly } from "./assembly";
import { afterDrawing } from "./buttons";
import { find, make, onSubmit, part, write } from "./dom";
import { turnToMachine } from "./keyboard";
import { breakpoints, listing, markedLines, setBreakpoints, setHere, setListing, toggleBreakpoint } from "./margins";

/** How long typing must pause before the source is assembled. */
const PAUSE_MS = 150;

export class Editor {
  private readonly view: EditorView;
  private readonly names = find("#sources", HTMLSelectElement);
  private readonly dialect = find("#dialect", HTMLSelectElement);
  /** The states of the files that are not in sight, each with its history of changes. */
  private readonly others = new Map<string, EditorState>();
  private shown = "";
  /** The timer for the next review, or 0 if the last is up to date. */
  private pause = 0;

  constructor(private readonly kim: Kim) {
    this.view = new EditorView({ parent: part("#code") });
    this.names.onchange = () => this.choose();
    this.dialect.onchange = () => kim.choose_dialect(this.dialect.value);
    part("#run").onclick = () => this.run(true);
    this.setUpNaming();
  }

  show({ names, examples, shown, text, dialects, dialect }: Editing): void {
    const offered = make("optgroup", { label: "Examples" });
    offered.append(...examples.map(([name, title]) => new Option(title, name)));
    this.names.replaceChildren(...names.map((name) => new Option(name, name, false, name === shown)), offered);
    const choices = dialects.map((name) => new Option(name, name, false, name === dialect));
    this.dialect.replaceChildren(new Option("Any dialect", ""), ...choices);
    if (shown !== this.shown || text !== this.view.state.doc.toString()) {
      this.others.set(this.shown, this.view.state);
      const earlier = this.others.get(shown);
      const isCurrent = earlier?.doc.toString() === text;
      this.view.setState(
        earlier && isCurrent ? earlier : EditorState.create({ doc: text, extensions: this.extensions() }),
      );
      this.shown = shown;
    }
    this.review();
  }

  /** Marks the line where the machine stands, if that is in this file. */
  showHere(line: number | null): void {
    const { doc } = this.view.state;
    const place = line !== null && line <= doc.lines ? [EditorView.scrollIntoView(doc.line(line).from)] : [];
    this.view.dispatch({ effects: [setHere.of(line), ...place] });
  }

  showBreakpoints(lines: number[]): void {
    this.view.dispatch({ effects: setBreakpoints.of(lines) });
  }

  focus(): void {
    this.view.focus();
  }

  /** An example is no file until it has been chosen, so the list goes back to one that is. */
  private choose(): void {
    const { value, selectedOptions } = this.names;
    if (!selectedOptions[0]?.closest("optgroup")) {
      this.kim.show_source(value);
      return;
    }
    this.names.value = this.shown;
    this.kim.show_example(value);
  }

  private extensions(): Extension {
    const toggle = (view: EditorView, at: number): boolean => {
      view.dispatch({ effects: toggleBreakpoint.of(at) });
      this.kim.set_breakpoints(markedLines(view.state));
      return true;
    };
    const domEventHandlers = { click: (view: EditorView, line: { from: number }) => toggle(view, line.from) };
    return [
      breakpoints(domEventHandlers),
      lineNumbers({ domEventHandlers }),
      listing(),
      history(),
      highlightActiveLine(),
      highlightSelectionMatches(),
      assembly(this.kim.mnemonics()),
      EditorState.tabSize.of(8),
      matchMedia("(width <= 700px)").matches ? EditorView.lineWrapping : [],
      EditorView.theme({}, { dark: true }),
      EditorView.contentAttributes.of({
        tabindex: "0",
        "aria-label": "Source",
        "aria-description": "Esc and then Tab leaves the editor",
      }),
      keymap.of([
        { key: "Mod-Enter", run: () => this.run(false) },
        { key: "F9", run: (view) => toggle(view, view.state.selection.main.head) },
        { key: "Tab", run: insertTab },
        ...defaultKeymap,
        ...historyKeymap,
        ...searchKeymap,
        ...lintKeymap,
      ]),
      EditorView.updateListener.of(({ docChanged, selectionSet, state }) => {
        if (!docChanged) {
          if (selectionSet && !this.pause) this.explain();
          return;
        }
        this.kim.edit(state.doc.toString(), markedLines(state));
        clearTimeout(this.pause);
        this.pause = window.setTimeout(() => this.review(), PAUSE_MS);
      }),
    ];
  }

  /** Returns whether the source can be run. */
  private review(): boolean {
    clearTimeout(this.pause);
    this.pause = 0;
    const { faults, lines, dialect, verdict } = this.kim.review();
    const [detected] = this.dialect.options;
    if (detected?.selected) detected.text = dialect ? `Read as ${dialect}` : "Any dialect";
    const { state } = this.view;
    const marks = faults.filter((fault) => fault.line <= state.doc.lines).map((fault) => mark(fault, state.doc));
    this.view.dispatch(setDiagnostics(state, marks), { effects: setListing.of(lines) });
    const summary = part("#review");
    summary.dataset.answer = verdict.answer;
    summary.replaceChildren(make("b", {}, verdict.headline), " ", make("span", {}, verdict.detail));
    this.explain();
    return verdict.answer !== "Error";
  }

  /** Says what the name, number or instruction at the caret is. */
  private explain(): void {
    const { doc, selection } = this.view.state;
    const [box, { head }] = [part("#explanation"), selection.main];
    const { number, from } = doc.lineAt(head);
    const height = box.offsetHeight;
    write(box, this.kim.explain(number, [...doc.sliceString(from, head)].length) ?? "");
    // The box takes its room from the editor, and might cover the caret.
    if (box.offsetHeight > height && this.view.hasFocus) {
      requestAnimationFrame(() => this.view.dispatch({ scrollIntoView: true }));
    }
  }

  private run(leavesEditor: boolean): boolean {
    const canRun = this.review();
    this.kim.run_source();
    if (canRun && leavesEditor) afterDrawing(turnToMachine);
    return true;
  }

  private setUpNaming(): void {
    const [form, field] = [part("#naming"), find("#naming input", HTMLInputElement)];
    let isRenaming = false;
    const ask = (renames: boolean): void => {
      isRenaming = renames;
      form.hidden = false;
      field.value = renames ? (this.shown.split("/").at(-1) ?? "") : "";
      field.focus();
    };
    const close = (): void => {
      form.hidden = true;
      this.focus();
    };
    part("#new-source").onclick = () => ask(false);
    part("#rename-source").onclick = () => ask(true);
    form.onreset = close;
    field.oninput = () => field.setCustomValidity("");
    onSubmit(form, () => {
      const refusal = this.kim.name_source(field.value, isRenaming);
      field.setCustomValidity(refusal ?? "");
      if (field.reportValidity()) close();
    });
  }
}

function mark({ line, from, to, is_error, message }: Fault, doc: Text): Diagnostic {
  const { from: start, text } = doc.line(line);
  // The assembler counts characters, and CodeMirror counts UTF-16 units.
  const place = (column: number): number => start + [...text].slice(0, column).join("").length;
  return { from: place(from), to: place(to), severity: is_error ? "error" : "warning", message };
}
