/** What the whole page shares: the open project, the file in the editor, and what the core has said of it. */

import type { Analysis, Coord, ProjectFile } from "holotable";
import { create } from "zustand";
import type { Files } from "../core/client";
import type { Project } from "../storage/format";

export type Pane = "text" | "map" | "rules" | "play" | "balance" | "print";

/** An analysis, with the text that it is of. */
export interface Analysed extends Analysis {
  file: ProjectFile;
  /** How far gestures have moved the whole map since the file was opened. The view moves with it. */
  shift: Coord;
  /** Whether the scene is an older one, since the text now hides its map. */
  isSceneOld: boolean;
}

interface Studio {
  /** With none, the home page shows. */
  project: Project | null;
  /** It goes up whenever a project is opened, so that nothing of the one before is kept. */
  visit: number;
  path: string;
  analysis: Analysed | null;
  /** Why there is no analysis of the text as it is. */
  crash: string | null;
  /** The editor's cursor, which is also the map's selection. It is `null` once nothing is selected. */
  cursor: number | null;
  pane: Pane;
}

export const useStudio = create<Studio>(() => ({
  project: null,
  visit: 0,
  path: "",
  analysis: null,
  crash: null,
  cursor: null,
  pane: "map",
}));

const NO_FILES: Files = [];

export function filesOf({ project }: Studio): Files {
  return project?.files ?? NO_FILES;
}

export function openFileOf(studio: Studio): ProjectFile | undefined {
  return filesOf(studio).find((file) => file.path === studio.path);
}

/** Whether the open file is a mission that has been analysed as it is, and can be played. */
export function isPlayable(studio: Studio): boolean {
  const { analysis } = studio;
  if (!analysis || analysis.file !== openFileOf(studio) || analysis.file.kind !== "mission") {
    return false;
  }
  return analysis.faulty_files.length === 0 && !analysis.problems.some((problem) => problem.is_error);
}

export function showPane(pane: Pane): void {
  useStudio.setState({ pane });
}

export function showFile(path: string): void {
  if (path !== useStudio.getState().path) {
    useStudio.setState({ path, analysis: null, crash: null, cursor: null });
  }
}

export function changeProject(change: (project: Project) => Partial<Project>): void {
  useStudio.setState(({ project }) => (project ? { project: { ...project, ...change(project) } } : {}));
}

/** Adds files to the project, each in the place of any with its path. */
export function putFiles(changed: Files): void {
  changeProject(({ files }) => {
    const byPath = new Map([...files, ...changed].map((file) => [file.path, file]));
    return { files: [...byPath.values()] };
  });
}
