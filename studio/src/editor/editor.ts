/** The one text editor. Its history is the only undo: the map, the forms and the balance all edit through it. */

import { autocompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, isolateHistory, redo, undo } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { lintGutter, lintKeymap } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import { drawSelection, EditorView, highlightActiveLine, keymap, lineNumbers, type ViewUpdate } from "@codemirror/view";
import type { FileKind, ProjectFile, Range, TextEdit } from "holotable";
import { openFileOf, putFiles, useStudio } from "../project/store";
import { notify } from "../ui/notices";
import { languageOf } from "./language";
import { marks, showAnalysis, showSelection } from "./marks";
import { serviceKeys } from "./services";

export const editor = new EditorView();

/** The state of each other file that has been open, so that its history is kept. */
const setAside = new Map<string, EditorState>();
/** The file whose text the editor holds. */
let held: ProjectFile | undefined;

function onUpdate({ docChanged, selectionSet, state }: ViewUpdate): void {
  if (docChanged && held) {
    const content = state.doc.toString();
    if (content !== held.content) {
      held = { ...held, content };
      putFiles([held]);
    }
  }
  if (docChanged || selectionSet) {
    useStudio.setState({ cursor: state.selection.main.from });
  }
}

/** Dictation can insert several lines at once. Read back from the page, they can cost a long file a line break. */
function insertLines(event: InputEvent, view: EditorView): boolean {
  const isLines = event.inputType === "insertText" && event.data?.includes("\n") === true;
  if (isLines) {
    view.dispatch(view.state.replaceSelection(event.data), { userEvent: "input.type", scrollIntoView: true });
  }
  return isLines;
}

function extensions(kind: FileKind): Extension {
  return [
    lineNumbers(),
    lintGutter(),
    history(),
    drawSelection(),
    highlightActiveLine(),
    bracketMatching(),
    closeBrackets(),
    autocompletion(),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ "aria-label": "Text of the file" }),
    keymap.of([
      ...serviceKeys,
      ...closeBracketsKeymap,
      ...defaultKeymap,
      ...searchKeymap,
      ...historyKeymap,
      ...lintKeymap,
    ]),
    EditorView.domEventHandlers({ beforeinput: insertLines }),
    languageOf(kind),
    marks,
    EditorView.updateListener.of(onUpdate),
  ];
}

function hold(file: ProjectFile | undefined): void {
  const isOther = file?.path !== held?.path;
  if (isOther && held) {
    setAside.set(held.path, editor.state);
  }

  held = file;
  if (isOther) {
    // Even with no file, the extensions stay, since a completion that is on its way will look for them.
    const fresh = (): EditorState =>
      EditorState.create({ doc: file?.content, extensions: extensions(file?.kind ?? "mission") });
    editor.setState((file && setAside.get(file.path)) ?? fresh());
  }
  // It has been changed from elsewhere, such as another tab.
  if (file && editor.state.doc.toString() !== file.content) {
    editor.dispatch({ changes: { from: 0, to: editor.state.doc.length, insert: file.content } });
  }
}

/** The list of findings grows as mistakes are typed, and must not come to cover the line that is being typed. */
function keepCursorInView(): void {
  if (editor.hasFocus) {
    editor.dispatch({ effects: EditorView.scrollIntoView(editor.state.selection.main.head) });
  }
}

export function startEditor(): void {
  new ResizeObserver(keepCursorInView).observe(editor.dom);
  useStudio.subscribe((studio, before) => {
    if (studio.visit !== before.visit) {
      hold(undefined);
      setAside.clear();
    }
    // A change to the store may come from inside the editor's own update, during which it cannot be changed.
    queueMicrotask(catchUp);
  });
}

function catchUp(): void {
  const studio = useStudio.getState();
  const file = openFileOf(studio);
  const shown = file?.kind === "picture" ? undefined : file;
  if (shown !== held) {
    hold(shown);
  }
  if (studio.analysis && studio.analysis.file === held) {
    showAnalysis(editor, studio.analysis);
    showSelection(editor, studio.analysis, studio.cursor);
  }
}

/** Makes edits as one step of undo. They must have been worked out for `file` as it still is. */
export function applyEdits(file: ProjectFile | undefined, edits: readonly TextEdit[], cursor?: number): void {
  if (!held || file?.path !== held.path || file.content !== held.content) {
    notify("The text has changed meanwhile, so try that again.");
    return;
  }
  editor.dispatch({ changes: edits, annotations: isolateHistory.of("full") });
  if (cursor !== undefined) {
    reveal({ from: cursor });
  }
}

/** Puts the cursor at the start of a range, and brings that into view. */
export function reveal({ from }: Pick<Range, "from">): void {
  const anchor = Math.min(from, editor.state.doc.length);
  editor.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "nearest", yMargin: 60 }) });
}

export function undoEdit(): void {
  undo(editor);
}

export function redoEdit(): void {
  redo(editor);
}
