// The editor's margins. Each mark moves with its line as the source is edited.

import {
  type EditorState,
  type Extension,
  type Range,
  RangeSet,
  type RangeValue,
  StateEffect,
  StateField,
  type Transaction,
} from "@codemirror/state";
import { Decoration, EditorView, GutterMarker, gutter } from "@codemirror/view";
import type { Listed } from "#module";
import { make } from "./dom";

export const setListing = StateEffect.define<Listed[]>();
export const setHere = StateEffect.define<number | null>();
export const setBreakpoints = StateEffect.define<number[]>();
/** For the line that has this place in it. */
export const toggleBreakpoint = StateEffect.define<number>();

class Words extends GutterMarker {
  constructor(private readonly text: string) {
    super();
  }

  override eq(other: Words): boolean {
    return other.text === this.text;
  }

  override toDOM(): Node {
    return make("span", {}, this.text);
  }
}

const DOT = new Words("●");
const HERE = Decoration.line({ class: "cm-here" });

const listed = marks<GutterMarker>((effect, { state }) => {
  if (!effect.is(setListing)) return undefined;
  return effect.value.flatMap(({ line, text }) => onLine(state, line, new Words(text)));
});

const here = marks<Decoration>((effect, { state }) => {
  if (!effect.is(setHere)) return undefined;
  return effect.value === null ? [] : onLine(state, effect.value, HERE);
});

const dots = marks<GutterMarker>((effect, { state, startState }) => {
  if (effect.is(setBreakpoints)) return effect.value.flatMap((line) => onLine(state, line, DOT));
  if (!effect.is(toggleBreakpoint)) return undefined;
  const [lines, toggled] = [new Set(markedLines(startState)), state.doc.lineAt(effect.value).number];
  if (!lines.delete(toggled)) lines.add(toggled);
  return [...lines].flatMap((line) => onLine(state, line, DOT));
});

/** Each line's address, bytes and cycles, and the line where the machine stands. */
export function listing(): Extension {
  const margin = gutter({ class: "cm-listing", markers: (view) => view.state.field(listed) });
  return [listed, here, margin, EditorView.decorations.from(here)];
}

export function breakpoints(domEventHandlers: Parameters<typeof gutter>[0]["domEventHandlers"]): Extension {
  const markers = (view: EditorView): RangeSet<GutterMarker> => view.state.field(dots);
  return [dots, gutter({ class: "cm-breakpoints", markers, renderEmptyElements: true, domEventHandlers })];
}

/** The lines that have a breakpoint. */
export function markedLines(state: EditorState): Uint32Array {
  const lines = new Set<number>();
  state.field(dots).between(0, state.doc.length, (at) => void lines.add(state.doc.lineAt(at).number));
  return Uint32Array.from(lines);
}

/** Marks that some effects replace all at once. */
function marks<T extends RangeValue>(
  replace: (effect: StateEffect<unknown>, change: Transaction) => Range<T>[] | undefined,
): StateField<RangeSet<T>> {
  return StateField.define({
    create: () => RangeSet.of<T>([]),
    update(old, change) {
      const replaced = change.effects.map((effect) => replace(effect, change)).find(Boolean);
      if (replaced || !change.docChanged) return replaced ? RangeSet.of(replaced, true) : old;
      // A mark goes by the first word of its line, so that it follows that down a new line.
      const moved: Range<T>[] = [];
      old.between(0, change.startState.doc.length, (at, _, value) => {
        const place = change.changes.mapPos(at + change.startState.doc.lineAt(at).text.search(/\S|$/), 1);
        moved.push(value.range(change.newDoc.lineAt(place).from));
      });
      return RangeSet.of(
        moved.filter((mark, index) => mark.from !== moved[index + 1]?.from),
        true,
      );
    },
  });
}

function onLine<T extends RangeValue>(state: EditorState, line: number, mark: T): Range<T>[] {
  return line >= 1 && line <= state.doc.lines ? [mark.range(state.doc.line(line).from)] : [];
}
