/** Ways into a project. None of them replaces a file that the author has. */

import type { Opened, ProjectFile, Upload } from "holotable";
import { toBase64 } from "../core/bytes";
import { askOnce, editorCore, type Files, Refusal } from "../core/client";
import { loadGame } from "../play/game";
import { writeGame } from "../storage/database";
import { isWithinLimits, MOST_CONTENT, MOST_FILES, newId, type Project } from "../storage/format";
import { remember } from "../storage/preferences";
import { showLists } from "../ui/dialogs";
import { filesOf, putFiles, showFile, showPane, useStudio } from "./store";

/** Which file to show first, from the likeliest. */
const KINDS: readonly ProjectFile["kind"][] = ["mission", "campaign", "toml", "army", "picture"];
const TOO_MUCH = `a project holds at most ${MOST_FILES} files and ${MOST_CONTENT >> 20} MiB`;

export function foremost(files: Files): string {
  return KINDS.map((kind) => files.find((file) => file.kind === kind)).find(Boolean)?.path ?? "";
}

export function enter(project: Project | null, path = foremost(project?.files ?? [])): void {
  useStudio.setState(({ visit }) => ({
    project,
    visit: visit + 1,
    path,
    analysis: null,
    crash: null,
    cursor: null,
    pane: "map",
  }));
}

/** A reload comes back to the same project, file and pane. */
export function startRemembering(): void {
  useStudio.subscribe(({ project, path, pane }, before) => {
    if (project?.id !== before.project?.id || path !== before.path || pane !== before.pane) {
      remember("sessionStorage", "project", project?.id ?? "");
      remember("sessionStorage", "path", path);
      remember("sessionStorage", "pane", pane);
    }
  });
}

export async function startProject(key: string, title: string): Promise<void> {
  const files = await editorCore.ask("start", { key, title, joins: false });
  enter({ id: newId(), name: title, files });
}

export async function addStarter(key: string, title: string): Promise<void> {
  const files = await editorCore.ask("start", { key, title, joins: true }, filesOf(useStudio.getState()));
  addFiles(files);
  showFile(files[0]?.path ?? "");
}

function addFiles(added: Files): void {
  if (!isWithinLimits([...filesOf(useStudio.getState()), ...added])) {
    throw new Refusal(TOO_MUCH);
  }
  putFiles(added);
}

async function read(picked: readonly File[]): Promise<Opened> {
  // A folder may hold a repository, whose thousands of hidden files are of no interest.
  const paths = picked.map((file) => ({ file, path: file.webkitRelativePath || file.name }));
  const shown = paths.filter(({ path }) => !path.includes("/."));
  if (shown.length > MOST_FILES || shown.reduce((sum, { file }) => sum + file.size, 0) > MOST_CONTENT) {
    throw new Refusal(TOO_MUCH);
  }

  const uploads: Upload[] = [];
  for (const { file, path } of shown) {
    uploads.push({ path, base64: await toBase64(file) });
  }
  return askOnce("open", uploads);
}

/** Opens files as a project of their own. */
export async function openFiles(picked: readonly File[]): Promise<void> {
  const opened = await read(picked);
  if (opened.files.length > 0) {
    enter({ id: newId(), name: opened.name, files: opened.files });
  }
  await finish(opened);
}

/** Adds files to the open project. One whose name is taken is numbered. */
export async function addPicked(picked: readonly File[]): Promise<void> {
  const opened = await read(picked);
  const own = new Map(filesOf(useStudio.getState()).map((file) => [file.path.toLowerCase(), file.content]));

  const added: ProjectFile[] = [];
  for (const file of opened.files.filter(({ path, content }) => own.get(path.toLowerCase()) !== content)) {
    let path = file.path;
    for (let number = 2; own.has(path.toLowerCase()); number++) {
      path = file.path.replace(/(\.[^.]*)$/, `-${number}$1`);
    }
    own.set(path.toLowerCase(), file.content);
    added.push({ ...file, path });
  }

  addFiles(added);
  if (added.some((file) => file.kind !== "picture")) {
    showFile(foremost(added));
  }
  await finish(opened);
}

export async function openLink(link: string): Promise<void> {
  const opened = await askOnce("open_link", link);
  enter({ id: newId(), name: opened.name, files: opened.files });
  await finish(opened);
}

/** Tells what was left out, and goes on with any saved game. */
async function finish({ notes, games, files }: Opened): Promise<void> {
  if (notes.length > 0) {
    showLists(files.length > 0 ? "About these files" : "Nothing was opened", notes);
  }

  const [first, ...others] = games;
  if (first === undefined) {
    return;
  }
  const project = useStudio.getState().project ?? { id: newId(), name: "Saved games", files: [] };
  if (project !== useStudio.getState().project) {
    enter(project);
  }
  for (const save of others) {
    await writeGame({ id: newId(), project: project.id, caption: "From a file", saved: Date.now(), save });
  }
  showPane("play");
  await loadGame(first);
}
