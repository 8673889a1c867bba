/** The browser's own database. Nothing in it is replaced by a tab that has not seen it. */

import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import { read, type StoredProject } from "./format";

/** A game in progress. `save` is the text of a `.holosave` file, which has its own version. */
export interface StoredGame {
  id: string;
  project: string;
  caption: string;
  saved: number;
  save: string;
}

interface Schema extends DBSchema {
  projects: { key: string; value: unknown };
  games: { key: string; value: StoredGame; indexes: { project: string } };
}

let opened: Promise<IDBPDatabase<Schema>> | undefined;

function database(): Promise<IDBPDatabase<Schema>> {
  // With no version given, this also opens a database to which a later studio has added stores.
  opened ??= openDB<Schema>("holotable", undefined, {
    upgrade(created) {
      created.createObjectStore("projects", { keyPath: "id" });
      created.createObjectStore("games", { keyPath: "id" }).createIndex("project", "project");
    },
    terminated() {
      opened = undefined;
    },
  });
  return opened;
}

export async function allRecords(): Promise<unknown[]> {
  return (await database()).getAll("projects");
}

export async function readProject(id: string): Promise<StoredProject | undefined> {
  const project = read(await (await database()).get("projects", id));
  return typeof project === "string" ? undefined : project;
}

/** Writes the next revision of a project. Returns `false`, and writes nothing, if another tab has got there first. */
export async function writeProject(project: StoredProject): Promise<boolean> {
  const { store, done } = (await database()).transaction("projects", "readwrite");
  const write = async (): Promise<boolean> => {
    const record = await store.get(project.id);
    const old = read(record);
    const follows = typeof old !== "string" && (old.revision === project.revision - 1 || old.writer === project.writer);
    if (record !== undefined && !follows) {
      return false;
    }
    await store.put(project);
    return true;
  };
  return (await Promise.all([write(), done]))[0];
}

export async function deleteProject(id: string): Promise<void> {
  for (const game of await gamesOf(id)) {
    await deleteGame(game.id);
  }
  await (await database()).delete("projects", id);
}

export async function gamesOf(project: string): Promise<StoredGame[]> {
  const games = await (await database()).getAllFromIndex("games", "project", project);
  return games.sort((one, other) => other.saved - one.saved);
}

/** Writes a game. The one that it goes on from is dropped, unless another tab has played that further. */
export async function writeGame(game: StoredGame, resumed?: StoredGame): Promise<void> {
  const { store, done } = (await database()).transaction("games", "readwrite");
  const write = async (): Promise<void> => {
    await store.put(game);
    if (resumed && (await store.get(resumed.id))?.saved === resumed.saved) {
      await store.delete(resumed.id);
    }
  };
  await Promise.all([write(), done]);
}

export async function deleteGame(id: string): Promise<void> {
  await (await database()).delete("games", id);
}
