/** A write to the database may not finish in a tab that is closing. Local storage is small, but takes a write at once. */

import { readProject, writeProject } from "./database";
import { newId, read, type StoredProject } from "./format";

const PREFIX = "holotable-rescue-";

function keyOf({ id, writer }: Pick<StoredProject, "id" | "writer">): string {
  return `${PREFIX}${id}-${writer}`;
}

/** Leaves a project's texts for the next start to find. Returns whether there was room. */
export function leaveRescue(project: StoredProject): boolean {
  const files = project.files.map((file) => (file.kind === "picture" ? { ...file, content: "" } : file));
  try {
    localStorage.setItem(keyOf(project), JSON.stringify({ ...project, files }));
    return true;
  } catch {
    return false;
  }
}

export function dropRescue(project: Pick<StoredProject, "id" | "writer">): void {
  try {
    localStorage.removeItem(keyOf(project));
  } catch {
    // Then none was left either.
  }
}

/** Moves what closing tabs have left into the database. What cannot be moved stays for the next start. */
export async function recoverRescues(): Promise<void> {
  for (const key of Object.keys(localStorage).filter((name) => name.startsWith(PREFIX))) {
    const rescued = read(JSON.parse(localStorage.getItem(key) ?? "null"));
    if (typeof rescued !== "string") {
      await recover(rescued);
      localStorage.removeItem(key);
    }
  }
}

async function recover(rescued: StoredProject): Promise<void> {
  const old = await readProject(rescued.id);
  const isOvertaken = old?.writer === rescued.writer && old.saved > rescued.saved;
  if (isOvertaken) {
    return;
  }

  const files = rescued.files.flatMap((file) =>
    file.kind === "picture" ? (old?.files.filter(({ path }) => path === file.path) ?? []) : [file],
  );
  const revision = old?.writer === rescued.writer ? old.revision + 1 : rescued.revision;
  if (!(await writeProject({ ...rescued, files, revision }))) {
    await writeProject({ ...rescued, files, id: newId(), name: `${rescued.name} (from a closed tab)` });
  }
}
