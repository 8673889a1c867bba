import { createRoot } from "react-dom/client";
import { startBalancing } from "./balance/store";
import { compiledCore } from "./core/client";
import { editor, redoEdit, startEditor, undoEdit } from "./editor/editor";
import { startTable } from "./play/game";
import { startAnalysing } from "./project/analysis";
import { addPicked, enter, openFiles, openLink, startRemembering } from "./project/opening";
import { downloadOpenFile } from "./project/sharing";
import { type Pane, showPane, useStudio } from "./project/store";
import { App } from "./shell/App";
import { readProject } from "./storage/database";
import { adopt, startKeeping } from "./storage/keeper";
import { recall } from "./storage/preferences";
import { recoverRescues } from "./storage/rescue";
import { attempt, useNotices } from "./ui/notices";

/** Undo works from the map and the buttons too. A field keeps its own. */
function onKey(event: KeyboardEvent): void {
  if (!(event.ctrlKey || event.metaKey) || event.defaultPrevented || useNotices.getState().dialog) {
    return;
  }

  const key = event.key.toLowerCase();
  const isInField = event.target instanceof Element && event.target.matches("textarea, input:not([type=checkbox])");
  if (key === "s") {
    downloadOpenFile();
  } else if (isInField || editor.hasFocus || useStudio.getState().pane === "play") {
    return;
  } else if (key === "y" || (key === "z" && event.shiftKey)) {
    redoEdit();
  } else if (key === "z") {
    undoEdit();
  } else {
    return;
  }
  event.preventDefault();
}

/** Left to the browser, a dropped file would take the studio's place in the tab. */
function onDrag(event: DragEvent): void {
  if (!event.dataTransfer?.types.includes("Files")) {
    return;
  }
  event.preventDefault();
  event.stopPropagation();

  const files = [...event.dataTransfer.files];
  if (event.type === "drop") {
    attempt(useStudio.getState().project ? addPicked(files) : openFiles(files));
  }
}

/** A link becomes a new project. It is taken out of the address, so that a reload does not make another. */
function followLink(): void {
  const link = location.hash;
  if (link.startsWith("#holo")) {
    history.replaceState(null, "", location.pathname + location.search);
    attempt(openLink(link));
  }
}

async function comeBack(): Promise<void> {
  const [id, path, pane] = ["project", "path", "pane"].map((key) => recall("sessionStorage", key));
  await recoverRescues().catch(() => undefined);

  const project = id ? await readProject(id).catch(() => undefined) : undefined;
  if (project) {
    enter(adopt(project), project.files.find((file) => file.path === path)?.path);
    showPane((pane ?? "map") as Pane);
  }
}

attempt(compiledCore());
startEditor();
startAnalysing();
startBalancing();
startTable();
startKeeping();
startRemembering();

addEventListener("keydown", onKey);
addEventListener("dragover", onDrag, { capture: true });
addEventListener("drop", onDrag, { capture: true });
addEventListener("hashchange", followLink);

void comeBack().finally(() => {
  createRoot(document.getElementById("app") ?? document.body).render(<App />);
  followLink();
});
