/** How the editor treats each kind of file. A mission's colours, completions and tips all come from the core. */

import { HighlightStyle, indentService, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { EditorState, type Extension } from "@codemirror/state";
import { hoverTooltip } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { FileKind } from "holotable";
import { complete, tip } from "./services";

const tomlColours = HighlightStyle.define([
  { tag: tags.comment, class: "colour-comment" },
  { tag: tags.string, class: "colour-text" },
  { tag: tags.number, class: "colour-number" },
  { tag: tags.atom, class: "colour-keyword" },
  { tag: tags.propertyName, class: "colour-name" },
]);

/** A new line is as deep as the one above, and a step deeper after an opening brace. */
const indentation = indentService.of((context, position) => {
  const above = context.lineAt(position, -1);
  const opens = above.text.trimEnd().endsWith("{");
  const closes = context.textAfterPos(position).trimStart().startsWith("}");
  return Math.max(0, context.lineIndent(above.from, -1) + context.unit * (Number(opens) - Number(closes)));
});

export function languageOf(kind: FileKind): Extension {
  if (kind === "toml" || kind === "army") {
    return [StreamLanguage.define(toml), syntaxHighlighting(tomlColours)];
  }

  const data = { autocomplete: complete, commentTokens: { line: "//" }, closeBrackets: { brackets: ["{", "(", '"'] } };
  return [EditorState.languageData.of(() => [data]), indentation, hoverTooltip(tip)];
}
