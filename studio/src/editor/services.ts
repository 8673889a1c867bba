/** Completion, tips, renaming and formatting, each asked of the core for the text as it stands. */

import type { CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import type { EditorView, KeyBinding, Tooltip } from "@codemirror/view";
import { editorCore } from "../core/client";
import { filesOf, openFileOf, useStudio } from "../project/store";
import { askFor } from "../ui/dialogs";
import { attempt, notify } from "../ui/notices";
import { applyEdits } from "./editor";

export async function complete(context: CompletionContext): Promise<CompletionResult | null> {
  if (!context.explicit && !context.matchBefore(/["\p{L}][\p{L}\d-]*/u)) {
    return null;
  }

  const studio = useStudio.getState();
  const cursor = { path: studio.path, offset: context.pos };
  const offers = await editorCore.ask("complete", cursor, filesOf(studio)).catch(() => []);
  const from = offers[0]?.edit.from;
  // Enter must start a new line after a word that is already whole.
  const typed = context.state.sliceDoc(from, context.pos);
  if (from === undefined || (!context.explicit && offers.some((offer) => offer.label === typed))) {
    return null;
  }

  const options = offers.map(({ label, icon, detail, edit }, rank) => ({
    label,
    type: icon,
    detail: detail ?? undefined,
    boost: -Math.min(rank / 10, 99),
    apply: (view: EditorView, _: unknown, start: number, end: number) => {
      const changes = { from: start, to: end + edit.to - context.pos, insert: edit.insert };
      view.dispatch({ changes, selection: { anchor: start + edit.insert.length }, userEvent: "input.complete" });
    },
  }));
  return { from, options };
}

export async function tip(_: EditorView, offset: number): Promise<Tooltip | null> {
  const studio = useStudio.getState();
  const found = await editorCore.ask("hover", { path: studio.path, offset }, filesOf(studio)).catch(() => null);
  if (!found) {
    return null;
  }

  const dom = document.createElement("pre");
  dom.className = "tip";
  dom.textContent = found.text;
  return { pos: found.range.from, end: found.range.to, create: () => ({ dom }) };
}

export async function renameAtCursor(): Promise<void> {
  const studio = useStudio.getState();
  const [file, files] = [openFileOf(studio), filesOf(studio)];
  const cursor = { path: studio.path, offset: studio.cursor ?? 0 };
  const { from, to } = await editorCore.ask("rename_target", cursor, files);

  askFor({
    title: "Rename",
    label: "New name",
    start: file?.content.slice(from, to) ?? "",
    verb: "Rename everywhere",
    onAnswer: async (name) => applyEdits(file, await editorCore.ask("rename", { cursor, name }, files)),
  });
}

export async function formatText(): Promise<void> {
  const studio = useStudio.getState();
  const edits = await editorCore.ask("format", studio.path, filesOf(studio));
  if (edits.length === 0) {
    notify("The text is tidy already.");
  }
  applyEdits(openFileOf(studio), edits);
}

function binding(key: string, service: () => Promise<void>): KeyBinding {
  const run = (): boolean => {
    attempt(service());
    return true;
  };
  return { key, run };
}

export const serviceKeys = [binding("F2", renameAtCursor), binding("Shift-Alt-f", formatText)];
