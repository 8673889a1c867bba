/** A project as the browser stores it. `docs/files.md` describes it, and every version must keep opening. */

import type { ProjectFile } from "holotable";
import * as v from "valibot";

export interface Project {
  id: string;
  name: string;
  files: readonly ProjectFile[];
}

const FORMAT = "holotable-project";
const VERSION = 1;
export const MOST_FILES = 2000;
/** In characters, with pictures as Base64. */
export const MOST_CONTENT = 64 << 20;

const Header = v.object({ format: v.literal(FORMAT), version: v.number() });

const Stored = v.object({
  ...Header.entries,
  id: v.string(),
  name: v.string(),
  /** It goes up with each write, so that a tab can tell when another has written. */
  revision: v.pipe(v.number(), v.safeInteger()),
  /** The tab that wrote it. */
  writer: v.string(),
  /** In milliseconds since 1970. */
  saved: v.pipe(v.number(), v.finite()),
  files: v.array(
    v.object({
      path: v.string(),
      kind: v.picklist(["mission", "campaign", "toml", "army", "picture"]),
      content: v.string(),
    }),
  ),
});

export type StoredProject = v.InferOutput<typeof Stored>;

export function stored({ id, name, files }: Project, revision: number, writer: string): StoredProject {
  return { format: FORMAT, version: VERSION, id, name, revision, writer, saved: Date.now(), files: [...files] };
}

export function isWithinLimits(files: Project["files"]): boolean {
  return files.length <= MOST_FILES && files.reduce((sum, file) => sum + file.content.length, 0) <= MOST_CONTENT;
}

/** The project in a record, or else why it cannot be opened. */
export function read(record: unknown): StoredProject | string {
  const header = v.safeParse(Header, record);
  if (header.success && header.output.version > VERSION) {
    return `A newer studio stored this project, as version ${header.output.version}.`;
  }

  const project = v.safeParse(Stored, record, { abortEarly: true });
  if (!project.success) {
    return `This project is damaged at “${v.getDotPath(project.issues[0]) ?? "its start"}”.`;
  }
  return project.output.version === VERSION ? project.output : `There is no version ${project.output.version}.`;
}

export function newId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36)).join("-");
}
