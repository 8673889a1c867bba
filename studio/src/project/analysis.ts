/** Keeps the analysis up with the text. Keys that come while the core is busy are all answered by its next run. */

import type { Coord } from "holotable";
import { CoreWorker, editorCore, type Files } from "../core/client";
import { attempt, explain } from "../ui/notices";
import { type Analysed, filesOf, openFileOf, useStudio } from "./store";

/** The search for a win may take seconds, so it waits for a pause and has a worker of its own. */
const SEARCH_DELAY = 400;
const searcher = new CoreWorker(120);

let searchTimer: ReturnType<typeof setTimeout> | undefined;
let running: Promise<void> | undefined;
let pendingShift: Coord = { x: 0, y: 0 };

/** Says that the next change moves the whole map. */
export function expectShift(shift: Coord): void {
  pendingShift = { x: pendingShift.x + shift.x, y: pendingShift.y + shift.y };
}

/** Resolves once the analysis is of the text as it is. */
export async function analysed(): Promise<void> {
  await running;
}

async function analyseUntilCurrent(): Promise<void> {
  for (;;) {
    const studio = useStudio.getState();
    await analyse();

    const now = useStudio.getState();
    if (filesOf(now) === filesOf(studio) && now.path === studio.path && now.visit === studio.visit) {
      running = undefined;
      return;
    }
  }
}

async function analyse(): Promise<void> {
  const studio = useStudio.getState();
  const [file, files, moved] = [openFileOf(studio), filesOf(studio), pendingShift];
  pendingShift = { x: 0, y: 0 };
  const isStillOpen = (): boolean =>
    useStudio.getState().visit === studio.visit && useStudio.getState().path === studio.path;

  try {
    const answer = file && (await editorCore.ask("analyse", file.path, files));
    if (!answer || !isStillOpen()) {
      return;
    }

    const before = useStudio.getState().analysis;
    const analysis: Analysed = {
      ...answer,
      file,
      scene: answer.scene ?? before?.scene ?? null,
      isSceneOld: !answer.scene,
      shift: { x: (before?.shift.x ?? 0) + moved.x, y: (before?.shift.y ?? 0) + moved.y },
    };
    useStudio.setState({ analysis, crash: null });
    if (analysis.awaits_search && filesOf(useStudio.getState()) === files) {
      searchTimer = setTimeout(() => attempt(search(analysis, files)), SEARCH_DELAY);
    }
  } catch (why) {
    if (isStillOpen()) {
      useStudio.setState({ crash: explain(why) });
    }
  }
}

async function search(analysis: Analysed, files: Files): Promise<void> {
  const problems = await searcher.ask("search", analysis.file.path, files);
  if (useStudio.getState().analysis === analysis) {
    useStudio.setState({ analysis: { ...analysis, problems, awaits_search: false } });
  }
}

export function startAnalysing(): void {
  useStudio.subscribe((studio, before) => {
    if (filesOf(studio) !== filesOf(before) || studio.path !== before.path || studio.visit !== before.visit) {
      clearTimeout(searchTimer);
      searcher.interrupt();
      running ??= analyseUntilCurrent();
    }
  });
}
