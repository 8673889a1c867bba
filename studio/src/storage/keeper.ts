/** Keeps every change to a project, whatever becomes of the tab, the storage, or the same project in another tab. */

import { create } from "zustand";
import { useStudio } from "../project/store";
import { notify } from "../ui/notices";
import { readProject, writeProject } from "./database";
import { newId, type Project, stored, type StoredProject } from "./format";
import { dropRescue, leaveRescue } from "./rescue";

const WRITE_DELAY = 250;
const RETRY_DELAY = 5000;
const writer = newId();

interface Keeping {
  /** The projects with changes that are not in the database. They stay here for as long as it will not take them. */
  unsaved: ReadonlyMap<string, Project>;
  /** Why the last write failed. */
  failure: string | null;
}

export const useKeeping = create<Keeping>(() => ({ unsaved: new Map(), failure: null }));

/** The last version of each project that this tab has read or written. */
const known = new Map<string, { project: Project; revision: number }>();
const otherTabs = new BroadcastChannel("holotable");
let timer: ReturnType<typeof setTimeout> | undefined;
let writing = Promise.resolve();

function setUnsaved(id: string, project: Project | undefined): void {
  const unsaved = new Map(useKeeping.getState().unsaved);
  if (project) {
    unsaved.set(id, project);
  } else {
    unsaved.delete(id);
  }
  useKeeping.setState({ unsaved });
}

function nextRevision(project: Project): StoredProject {
  return stored(project, (known.get(project.id)?.revision ?? 0) + 1, writer);
}

/** A stored project, to be worked on from now on. */
export function adopt({ id, name, files, revision }: StoredProject): Project {
  const project = { id, name, files };
  known.set(id, { project, revision });
  return project;
}

export function forget(id: string): void {
  setUnsaved(id, undefined);
  known.delete(id);
  dropRescue({ id, writer });
}

function writeSoon(delay: number): void {
  timer ??= setTimeout(() => void writeAll(), delay);
}

export function writeAll(): Promise<void> {
  clearTimeout(timer);
  timer = undefined;
  writing = writing.then(async () => {
    try {
      for (const project of useKeeping.getState().unsaved.values()) {
        await write(project);
      }
      useKeeping.setState({ failure: null });
    } catch (why) {
      const isFull = why instanceof DOMException && why.name === "QuotaExceededError";
      useKeeping.setState({
        failure: isFull ? "This browser’s storage is full." : "This browser will not store anything.",
      });
      writeSoon(RETRY_DELAY);
    }
  });
  return writing;
}

async function write(project: Project): Promise<void> {
  const record = nextRevision(project);
  if (!(await writeProject(record))) {
    await write(keepApart(project.id));
    return;
  }

  known.set(project.id, { project, revision: record.revision });
  if (useKeeping.getState().unsaved.get(project.id) === project) {
    setUnsaved(project.id, undefined);
    dropRescue(record);
  }
  otherTabs.postMessage(project.id);
}

/** Another tab has changed the project too. Both versions are kept, and this tab goes on with its own. */
function keepApart(id: string): Project {
  const own = useKeeping.getState().unsaved.get(id) ?? { id, name: "", files: [] };
  const copy = { ...own, id: newId(), name: `${own.name} (copy)` };
  forget(id);
  setUnsaved(copy.id, copy);
  if (useStudio.getState().project?.id === id) {
    useStudio.setState({ project: copy });
  }
  notify(`Another tab changed “${own.name}” at the same time. Both are kept, and this one is now “${copy.name}”.`);
  return copy;
}

/** Takes in what another tab has written, unless this one has changes of its own. */
async function catchUp(): Promise<void> {
  const { project } = useStudio.getState();
  const record = project && (await readProject(project.id).catch(() => undefined));
  const isUnchanged =
    project !== null && project === useStudio.getState().project && known.get(project.id)?.project === project;
  if (record && isUnchanged && record.revision !== known.get(project.id)?.revision) {
    useStudio.setState({ project: adopt(record) });
  }
}

/** Returns whether all that is unsaved has been left for the next start. */
function rescueAll(): boolean {
  const { unsaved } = useKeeping.getState();
  return [...unsaved.values()].map((project) => leaveRescue(nextRevision(project))).every(Boolean);
}

export function startKeeping(): void {
  useStudio.subscribe(({ project }, before) => {
    if (project && project !== before.project) {
      const isSaved = project === known.get(project.id)?.project;
      setUnsaved(project.id, isSaved ? undefined : project);
      writeSoon(WRITE_DELAY);
    }
  });

  otherTabs.onmessage = () => void catchUp();
  addEventListener("focus", () => void catchUp());
  addEventListener("pagehide", rescueAll);
  document.addEventListener("visibilitychange", () => {
    rescueAll();
    void writeAll();
  });
  addEventListener("beforeunload", (event) => {
    if (!rescueAll() || useKeeping.getState().failure !== null) {
      event.preventDefault();
    }
  });
}
