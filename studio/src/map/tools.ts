/** The tool in hand, what it would do at the pointer, and the gestures that it makes. */

import type { Compass, Coord, Gesture, NewPiece, Scene, SceneItem, SightMark, Snaps } from "holotable";
import { create } from "zustand";
import { editorCore } from "../core/client";
import { applyEdits, reveal } from "../editor/editor";
import { analysed, expectShift } from "../project/analysis";
import { filesOf, openFileOf, useStudio } from "../project/store";
import { attempt } from "../ui/notices";
import { cornersOf, isSame, middleOf, minus, plus, SIDES, spaceAt } from "./geometry";
import type { Drag } from "./pointers";
import { doorSide, isGround, itemsAt, nearestSide, selectedItem } from "./selection";
import { landing } from "./snapping";

export type Tool =
  | { kind: "select" }
  | { kind: "sight" }
  | { kind: "tile"; face: string }
  | { kind: "piece"; piece: NewPiece; label: string };

interface Hand {
  tool: Tool;
  /** Where the pointer is. For a tile, this is where its middle is wanted. */
  point?: Coord;
  /** The quarter turns of a tile in hand, or of a wall that is put down by keyboard. */
  turns: number;
  /** Where the tile in hand can join the map, once the core has said. */
  snaps?: Snaps;
  /** A piece that is being dragged, and the space that it was picked up by. */
  dragged?: { item: SceneItem; from: Coord };
  /** The first corner of an area or a wall. */
  corner?: Coord;
  sight: readonly SightMark[];
}

export const SELECT: Tool = { kind: "select" };
export const useHand = create<Hand>(() => ({ tool: SELECT, turns: 0, sight: [] }));

let gestures = Promise.resolve();
let pendingSnaps: Promise<Snaps> | undefined;

/** Makes a gesture once those before it are made, on whatever the cursor is then in. */
export function perform(gesture: Gesture): void {
  const made = gestures.then(async () => {
    const studio = useStudio.getState();
    const cursor = { path: studio.path, offset: studio.cursor ?? 0 };
    const { edits, range, shift } = await editorCore.ask("gesture", { cursor, gesture }, filesOf(studio));

    expectShift(shift);
    applyEdits(openFileOf(studio), edits, range.from);
    if (gesture.do === "remove") {
      useStudio.setState({ cursor: null });
    }
    await analysed();
  });
  attempt(made);
  gestures = made.catch(() => undefined);
}

function askForSnaps(face: string | null): void {
  const asked = gestures.then(() => {
    const studio = useStudio.getState();
    const cursor = { path: studio.path, offset: studio.cursor ?? 0 };
    return editorCore.ask("snaps", { cursor, face }, filesOf(studio));
  });
  pendingSnaps = asked;
  attempt(
    asked.then((snaps) => {
      if (pendingSnaps === asked) {
        useHand.setState({ snaps });
      }
    }),
  );
}

export function takeTool(tool: Tool): void {
  pendingSnaps = undefined;
  useHand.setState({
    tool,
    turns: 0,
    sight: [],
    snaps: undefined,
    dragged: undefined,
    corner: undefined,
    point: undefined,
  });
  if (tool.kind === "tile") {
    askForSnaps(tool.face);
  }
}

export function hover(point: Coord | undefined): void {
  const { tool, point: before } = useHand.getState();
  useHand.setState({ point });
  if (tool.kind === "sight" && point && !(before && isSame(spaceAt(before), spaceAt(point)))) {
    attempt(lookFrom(spaceAt(point)));
  }
}

async function lookFrom(from: Coord): Promise<void> {
  const studio = useStudio.getState();
  const sight = await editorCore.ask("sight", { path: studio.path, from }, filesOf(studio));
  if (useHand.getState().tool.kind === "sight") {
    useHand.setState({ sight });
  }
}

/** Lets go of the tile in hand. With no `face`, it is the selected one. */
function dropTile(middle: Coord, face?: string): void {
  const { turns } = useHand.getState();
  const dropped = pendingSnaps?.then((snaps) => {
    const { placement } = landing(snaps, middle, turns);
    perform(face ? { do: "lay", face, placement } : { do: "move-tile", placement });
  });
  // A failure has been told of already.
  dropped?.catch(() => undefined);
  takeTool(SELECT);
}

/** The edge that a door or a wall would go on. From the keyboard, R chooses it. */
export function sideFor(scene: Scene, piece: NewPiece["kind"], point: Coord, turns: number): Compass {
  const isFromKeyboard = isSame(point, middleOf(spaceAt(point)));
  if (isFromKeyboard && (turns > 0 || piece === "wall")) {
    return SIDES[turns % 4] ?? "north";
  }
  return piece === "wall" ? nearestSide(point) : doorSide(scene, point);
}

function put(scene: Scene, piece: NewPiece, from: Coord, to: Coord): void {
  const side = sideFor(scene, piece.kind, from, useHand.getState().turns);
  perform({ do: "put", piece, from: spaceAt(from), to: spaceAt(to), side });
  takeTool(SELECT);
}

export function tap(scene: Scene, point: Coord): void {
  const { tool, corner } = useHand.getState();
  if (tool.kind === "tile") {
    dropTile(point, tool.face);
  } else if (tool.kind === "sight") {
    attempt(lookFrom(spaceAt(point)));
  } else if (tool.kind === "select") {
    selectAt(scene, point);
  } else if (tool.piece.kind === "area" && !corner) {
    useHand.setState({ corner: point, point });
  } else {
    put(scene, tool.piece, corner ?? point, point);
  }
}

function selected(): SceneItem | undefined {
  const { analysis, cursor } = useStudio.getState();
  return selectedItem(analysis, cursor);
}

/** Selects what is on top. Another tap takes what is under that. */
function selectAt(scene: Scene, point: Coord): void {
  const isFromKeyboard = isSame(point, middleOf(spaceAt(point)));
  const under = itemsAt(scene, point, isFromKeyboard ? 0.5 : 0.35);
  const item = under[(under.findIndex((it) => it === selected()) + 1) % under.length];
  if (item) {
    reveal(item.range);
  } else {
    useStudio.setState({ cursor: null });
  }
}

export function grab(scene: Scene, start: Coord): Drag | undefined {
  const { tool } = useHand.getState();
  const cancel = (): void => takeTool(SELECT);
  if (tool.kind === "sight") {
    return undefined;
  }
  if (tool.kind === "tile") {
    return { move: hover, drop: (point) => dropTile(point, tool.face), cancel };
  }
  if (tool.kind === "piece") {
    const isStretched = tool.piece.kind === "area" || tool.piece.kind === "wall";
    useHand.setState({ corner: isStretched ? start : undefined });
    return { move: hover, drop: (point) => put(scene, tool.piece, isStretched ? start : point, point), cancel };
  }

  const [top] = itemsAt(scene, start, 0.35);
  // A tile that has been picked out from under an area is the one that is meant.
  const item = top?.kind === "area" ? (itemsAt(scene, start, 0).find((it) => it === selected()) ?? top) : top;
  if (!item) {
    return undefined;
  }
  reveal(item.range);
  return item.kind === "tile" ? dragTile(item, start) : dragPiece(scene, item, start);
}

function dragTile(item: SceneItem, start: Coord): Drag {
  const [low, high] = cornersOf(item.spaces) ?? [start, start];
  const toMiddle = minus({ x: (low.x + high.x + 1) / 2, y: (low.y + high.y + 1) / 2 }, start);
  useHand.setState({ turns: item.placement?.turns ?? 0, dragged: { item, from: spaceAt(start) } });
  askForSnaps(null);

  return {
    move: (point) => hover(plus(point, toMiddle)),
    drop: (point) => dropTile(plus(point, toMiddle)),
    cancel: () => takeTool(SELECT),
  };
}

/** How far a dragged piece has come, and for a door the side that it would be hung on. */
export function displacement(
  scene: Scene,
  { item, from }: NonNullable<Hand["dragged"]>,
  point: Coord,
): Gesture & { do: "move" } {
  const isDoor = item.noun === "door" && item.spaces.length <= 2;
  const by = minus(spaceAt(point), isDoor ? (item.spaces[0] ?? from) : from);
  return { do: "move", by, side: isDoor ? doorSide(scene, point) : null };
}

function dragPiece(scene: Scene, item: SceneItem, start: Coord): Drag {
  const dragged = { item, from: spaceAt(start) };
  useHand.setState({ dragged });

  const drop = (point: Coord): void => {
    if (useHand.getState().dragged) {
      perform(displacement(scene, dragged, point));
    }
    takeTool(SELECT);
  };
  return { move: hover, drop, cancel: () => takeTool(SELECT) };
}

/** Turns what is in hand, or else what is selected. */
export function turn(): void {
  const { tool, dragged, turns } = useHand.getState();
  if (tool.kind !== "select" || (dragged && isGround(dragged.item))) {
    useHand.setState({ turns: (turns + 1) % 4 });
  } else if (selected()) {
    perform({ do: "turn" });
  }
}
