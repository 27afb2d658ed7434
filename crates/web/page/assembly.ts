// Colours for 6502 assembly. They are only a guess from the look of each line, in any dialect.

import { HighlightStyle, StreamLanguage, type StringStream, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { tags } from "@lezer/highlight";

export function assembly(mnemonics: string[]): Extension {
  const isMnemonic = new Set(mnemonics.map((name) => name.toLowerCase()));
  const token = (line: StringStream): string | null => {
    const isAtMargin = line.sol();
    if (line.eatSpace()) return null;
    if (line.match(/^(;|\/\/).*/)) return "comment";
    if (line.match(/^("[^"]*"?|'[^']'?)/)) return "string";
    if (line.match(/^#?(\$[\da-f]+|%[01]+|\d\w*)/i)) return "number";
    if (line.match(/^(\.\w+|\*\s*=)/)) return "meta";
    if (line.match(/^[@\w]+/)) {
      if (line.eat(":")) return "labelName";
      if (isMnemonic.has(line.current().toLowerCase())) return "keyword";
      return isAtMargin ? "labelName" : null;
    }
    line.next();
    return null;
  };
  const colours = HighlightStyle.define([
    { tag: tags.comment, color: "#a9b6ae" },
    { tag: tags.string, color: "#9fe0a0" },
    { tag: tags.number, color: "#8fd8e8" },
    { tag: tags.meta, color: "#e0a8f0" },
    { tag: tags.labelName, color: "#fff", fontWeight: "bold" },
    { tag: tags.keyword, color: "#ffc266" },
  ]);
  return [
    StreamLanguage.define({ token, languageData: { commentTokens: { line: ";" } } }),
    syntaxHighlighting(colours),
  ];
}
