/** The game on the table, or the replay that is being watched. A game is stored after each thing that a person does. */

import type { Coord, Move, NewGame, Replay, SightMark, SimulatedGame, TableView } from "holotable";
import { create } from "zustand";
import { askOnce, CoreWorker, Crash } from "../core/client";
import { filesOf, showPane, useStudio } from "../project/store";
import { type StoredGame, writeGame } from "../storage/database";
import { newId } from "../storage/format";
import { showText } from "../ui/dialogs";
import { download } from "../ui/download";
import { attempt, notify } from "../ui/notices";

/** In milliseconds: how long each thing that a bot does stays in view. */
const BOT_PACE = 450;

interface Table {
  view: TableView | null;
  replay: Replay | null;
  /** What is being waited for. */
  waiting: string | null;
}

export const useTable = create<Table>(() => ({ view: null, replay: null, waiting: null }));

const core = new CoreWorker(120);
let botTimer: ReturnType<typeof setTimeout> | undefined;
/** Where the game is stored. Each sitting has a record of its own, so two tabs never write to the same one. */
let sitting: { id: string; project: string; resumed?: StoredGame; save?: string; steps?: number } | undefined;

async function wait<T>(waiting: string, work: Promise<T>): Promise<T> {
  useTable.setState({ waiting });
  try {
    return await work;
  } finally {
    useTable.setState({ waiting: null });
  }
}

async function begin(opening: Promise<TableView>, resumed?: StoredGame): Promise<void> {
  const project = useStudio.getState().project?.id ?? "";
  const view = await wait("Setting up…", opening);
  sitting = { id: newId(), project, resumed, save: resumed?.save };
  useTable.setState({ replay: null });
  await show(view);
}

export function newGame(game: NewGame): Promise<void> {
  return begin(core.ask("new_game", game, filesOf(useStudio.getState())));
}

export function loadGame(save: string, resumed?: StoredGame): Promise<void> {
  return begin(core.ask("load_game", save), resumed);
}

export function leaveTable(): void {
  clearTimeout(botTimer);
  sitting = undefined;
  useTable.setState({ view: null, replay: null });
}

async function show(view: TableView): Promise<void> {
  clearTimeout(botTimer);
  const wasStuck = useTable.getState().view?.steps === view.steps && view.said.length > 0;
  useTable.setState({ view });
  if (view.page) {
    showText(...view.page);
  }
  if (!view.asking && !view.hand_over && !view.ending && !wasStuck) {
    botTimer = setTimeout(() => play({ do: "advance", hurry: false }), BOT_PACE);
  }
  await keep(view);
}

async function keep(view: TableView): Promise<void> {
  const own = sitting;
  const isWorthKeeping = view.can_undo || own?.save !== undefined;
  if (!own || !isWorthKeeping || own.steps === view.steps) {
    return;
  }

  own.steps = view.steps;
  own.save = await core.ask("save_game", null);
  const caption = `${view.title}: ${view.ending ?? view.board.dials[0] ?? ""}`;
  await writeGame({ id: own.id, project: own.project, caption, saved: Date.now(), save: own.save }, own.resumed).catch(
    () => notify("This browser will not store the game. Download it to keep it."),
  );
}

export function play(move: Move): void {
  clearTimeout(botTimer);
  const own = sitting;
  const played = async (): Promise<void> => {
    try {
      const asked = core.ask("play", move);
      const view = await (move.do === "hint" ? wait("Thinking…", asked) : asked);
      if (own === sitting) {
        await show(view);
      }
    } catch (why) {
      // The game went with its worker, so it goes on from the last save. A bot that has crashed is not tried again.
      if (why instanceof Crash && own?.save !== undefined) {
        useTable.setState({ view: await core.ask("load_game", own.save) });
      }
      throw why;
    }
  };
  attempt(played());
}

export function sightFrom(space: Coord): Promise<SightMark[]> {
  return core.ask("table_sight", space);
}

export async function downloadGame(): Promise<void> {
  download(`${useTable.getState().view?.title ?? "game"}.holosave`, await core.ask("save_game", null));
}

/** Shows one of the simulated games, or with none the route from `solve`. */
export async function watch(game: SimulatedGame | null): Promise<void> {
  const studio = useStudio.getState();
  showPane("play");
  const asked = askOnce("replay", { path: studio.path, game }, filesOf(studio));
  const replay = await wait(game ? "Playing it through…" : "Looking for a win…", asked);
  if (useStudio.getState().visit === studio.visit) {
    useTable.setState({ replay });
  }
}

export function startTable(): void {
  useStudio.subscribe(({ visit }, before) => {
    if (visit !== before.visit) {
      leaveTable();
    }
  });
}
