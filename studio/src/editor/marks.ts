/** What is drawn over the text: its colours, its findings, and the words of whatever is selected on the map. */

import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";
import type { Problem, Range } from "holotable";
import { selectedItem } from "../map/selection";
import type { Analysed } from "../project/store";

interface Layer {
  field: StateField<DecorationSet>;
  set: (view: EditorView, ranges: readonly (Range & { class: string })[]) => void;
}

/** Marks that move with the text until they are set again. */
function layer(): Layer {
  const replace = StateEffect.define<DecorationSet>();
  const field = StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update: (old, { effects, changes }) => effects.find((it) => it.is(replace))?.value ?? old.map(changes),
    provide: (own) => EditorView.decorations.from(own),
  });

  const set: Layer["set"] = (view, ranges) => {
    const filled = ranges.filter(({ from, to }) => from < to);
    const marked = filled.map((range) => Decoration.mark({ class: range.class }).range(range.from, range.to));
    view.dispatch({ effects: replace.of(Decoration.set(marked, true)) });
  };
  return { field, set };
}

const colours = layer();
const selection = layer();
export const marks = [colours.field, selection.field];

let shownAnalysis: Analysed | undefined;
let shownItem: unknown;

function diagnostic(problem: Problem): Diagnostic {
  const reasons = problem.reasons.map(([, why]) => why);
  const lines = [problem.message, ...reasons, ...problem.notes, problem.help];
  return {
    ...problem.range,
    severity: problem.is_error ? "error" : "warning",
    source: problem.name,
    message: lines.filter(Boolean).join("\n"),
  };
}

export function showAnalysis(view: EditorView, analysis: Analysed): void {
  if (analysis !== shownAnalysis) {
    shownAnalysis = analysis;
    colours.set(
      view,
      analysis.colours.map(([from, to, colour]) => ({ from, to, class: `colour-${colour}` })),
    );
    view.dispatch(setDiagnostics(view.state, analysis.problems.map(diagnostic)));
  }
}

export function showSelection(view: EditorView, analysis: Analysed, cursor: number | null): void {
  const item = selectedItem(analysis, cursor);
  if (item !== shownItem) {
    shownItem = item;
    const ranges = item ? [item.range, ...item.uses] : [];
    selection.set(
      view,
      ranges.map((range) => ({ ...range, class: "selected-words" })),
    );
  }
}
