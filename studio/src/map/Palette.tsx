/** What can be put on the map: the tiles and groups of the boxes at hand, and the pieces. */

import type { FacePicture, GameBox, NewPiece, Palette as Stock, PaletteGroup, PaletteTile } from "holotable";
import {
  BrickWall,
  Diamond,
  DoorClosed,
  Eye,
  Hexagon,
  LogIn,
  type LucideIcon,
  Monitor,
  Package,
  SquareDashed,
} from "lucide-react";
import { memo, type PointerEvent, type ReactNode, useCallback, useState } from "react";
import { Tab, TabList, TabPanel, Tabs } from "react-aria-components";
import { create } from "zustand";
import { editorCore } from "../core/client";
import { useAnswer } from "../core/useAnswer";
import { filesOf, putFiles, useStudio } from "../project/store";
import { Action, Check, Entry, Pick } from "../ui/controls";
import { Frame } from "../ui/dialogs";
import { attempt, closeDialog, showDialog } from "../ui/notices";
import { CELL } from "./geometry";
import { type Tool, useHand } from "./tools";

type Shelf = "tiles" | "pieces" | "groups";
export const useShelf = create<{ shelf: Shelf }>(() => ({ shelf: "tiles" }));

/** Takes a tool in hand. With a pointer, it may go on to be dragged to the map. */
export type Take = (tool: Tool, pointer?: PointerEvent) => void;

const PIECES: readonly [string, LucideIcon, NewPiece, string][] = [
  ["Entrance", LogIn, { kind: "entrance" }, "Where the heroes come in"],
  ["Door", DoorClosed, { kind: "door" }, "Between two spaces"],
  ["Terminal", Monitor, { kind: "terminal" }, "Something to use or destroy"],
  ["Token", Hexagon, { kind: "token" }, "Something to find or carry"],
  ["Crate", Package, { kind: "crate" }, "Holds a Supply card"],
  ["Green point", Diamond, { kind: "point", name: "green" }, "Imperial groups arrive here"],
  ["Red point", Diamond, { kind: "point", name: "red" }, "The same, once a rule names it"],
  ["Area", SquareDashed, { kind: "area" }, "Spaces for rules to name"],
  ["Wall", BrickWall, { kind: "wall" }, "Closes an edge"],
];

export function useStock(): Stock | undefined {
  const analysed = useStudio((studio) => studio.analysis?.file);
  const files = useStudio((studio) => (studio.analysis ? filesOf(studio) : undefined));
  const ask = useCallback(async () => analysed && editorCore.ask("palette", analysed.path, files), [analysed, files]);
  return useAnswer(ask, 120).value;
}

export const Palette = memo(function Palette({ take }: { take: Take }): ReactNode {
  const shelf = useShelf((state) => state.shelf);
  const stock = useStock();

  return (
    <Tabs
      className="palette"
      selectedKey={shelf}
      onSelectionChange={(key) => useShelf.setState({ shelf: key as Shelf })}
    >
      <TabList aria-label="Palette" className="segments">
        <Tab id="tiles">Tiles</Tab>
        <Tab id="pieces">Pieces</Tab>
        <Tab id="groups">Groups</Tab>
      </TabList>
      <TabPanel id="tiles">{stock && <Tiles stock={stock} take={take} />}</TabPanel>
      <TabPanel id="pieces">
        <div className="shelf">
          {PIECES.map(([label, Icon, piece, hint]) => (
            <Handle key={label} tool={{ kind: "piece", piece, label }} label={label} look="entry" take={take}>
              <Icon aria-hidden className={piece.kind === "point" ? piece.name : undefined} />
              <span>
                {label} <small>{hint}</small>
              </span>
            </Handle>
          ))}
          <Handle tool={{ kind: "sight" }} label="Sight" look="entry" take={take}>
            <Eye aria-hidden />
            <span>
              Sight <small>And distance, from any space</small>
            </span>
          </Handle>
        </div>
      </TabPanel>
      <TabPanel id="groups">{stock && <Groups groups={stock.groups} take={take} />}</TabPanel>
    </Tabs>
  );
});

function Handle(props: { tool: Tool; label: string; look: string; take: Take; children: ReactNode }): ReactNode {
  const { tool, label, look, take, children } = props;
  const isInHand = useHand((hand) => JSON.stringify(hand.tool) === JSON.stringify(tool));
  return (
    <button
      className={look}
      aria-label={label}
      aria-pressed={isInHand}
      onPointerDown={(event) => take(tool, event)}
      onClick={(event) => {
        // A click that no pointer made.
        if (event.detail === 0) {
          take(tool);
        }
      }}
    >
      {children}
    </button>
  );
}

function distinct(names: readonly string[]): [string, string][] {
  return [...new Set(names)].map((name) => [name, name]);
}

function Tiles({ stock, take }: { stock: Stock; take: Take }): ReactNode {
  const path = useStudio((studio) => studio.path);
  const boxes = distinct(stock.tiles.map((tile) => tile.box_name));
  const [wantedBox, setBox] = useState("");
  const [wantedSetting, setSetting] = useState("");

  const box = boxes.some(([name]) => name === wantedBox) ? wantedBox : (boxes[0]?.[0] ?? "");
  const ofBox = stock.tiles.filter((tile) => tile.box_name === box);
  const settings = distinct(ofBox.map((tile) => tile.setting));
  const setting = settings.some(([name]) => name === wantedSetting) ? wantedSetting : "";

  const names = ofBox.map((tile) => tile.face).join(" ");
  const askForFaces = useCallback(() => editorCore.ask("faces", { path, faces: names.split(" ") }), [path, names]);
  const pictures = new Map(useAnswer(askForFaces).value?.map((picture) => [picture.face, picture]));

  const shownSettings = settings.map(([name]): [string, string] => [name, name === "none" ? "between settings" : name]);
  return (
    <>
      <Pick label="Box" isBare value={box} choices={boxes} onChange={setBox} />
      <Pick
        label="Setting"
        isBare
        value={setting}
        choices={[["", "Every setting"], ...shownSettings]}
        onChange={setSetting}
      />
      <div className="shelf tiles">
        {ofBox
          .filter((tile) => setting === "" || tile.setting === setting)
          .map((tile) => (
            <TileHandle
              key={tile.face}
              face={tile.face}
              left={tile.left}
              picture={pictures.get(tile.face)}
              take={take}
            />
          ))}
      </div>
      <Action label="Boxes that I own…" onPress={() => showDialog(<Boxes boxes={stock.boxes} />)} />
    </>
  );
}

type TileProps = Omit<PaletteTile, "box_name" | "setting"> & { picture: FacePicture | undefined; take: Take };

const TileHandle = memo(function TileHandle({ face, left, picture, take }: TileProps): ReactNode {
  const { width = 0, height = 0, picture: svg = "" } = picture ?? {};
  // Small tiles are drawn small, so that sizes can be compared.
  const side = Math.max(width, height, 5) * CELL + 8;
  const frame = `${(width * CELL - side) / 2} ${(height * CELL - side) / 2} ${side} ${side}`;
  const file = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="${frame}">${svg}</svg>`;

  return (
    <Handle
      tool={{ kind: "tile", face }}
      label={`${face}, ${left} left`}
      look={left > 0 ? "tile" : "tile used-up"}
      take={take}
    >
      <img alt="" draggable={false} src={`data:image/svg+xml,${encodeURIComponent(file)}`} />
      <span>
        {face.replace(/^.*-/, "")} <small>×{left}</small>
      </span>
    </Handle>
  );
});

function Groups({ groups, take }: { groups: readonly PaletteGroup[]; take: Take }): ReactNode {
  const [query, setQuery] = useState("");
  const [side, setSide] = useState("imperial");
  const isShown = (group: PaletteGroup): boolean =>
    query
      ? group.title.toLowerCase().includes(query.toLowerCase())
      : (group.side === "imperial") === (side === "imperial");
  const sides: [string, string][] = [
    ["imperial", "Imperial and mercenary"],
    ["other", "Allies and neutrals"],
  ];

  return (
    <>
      <Entry label="Find a group" isBare type="search" placeholder="Find a group" value={query} onChange={setQuery} />
      <Pick label="Side" isBare value={side} choices={sides} onChange={setSide} />
      <div className="shelf">
        {groups.filter(isShown).map(({ card, title, cost, figures, box_name: box }) => (
          <Handle
            key={card}
            tool={{ kind: "piece", piece: { kind: "group", card }, label: title }}
            label={title}
            look="entry"
            take={take}
          >
            <b className="cost" title="Cost">
              {cost}
            </b>
            <span>
              {title}
              <small>
                {figures > 1 && `${figures} figures, `}
                {box}
              </small>
            </span>
          </Handle>
        ))}
      </div>
    </>
  );
}

function Boxes({ boxes }: { boxes: readonly GameBox[] }): ReactNode {
  const [keys, setKeys] = useState(boxes.filter((box) => box.is_owned).map((box) => box.key));

  async function save(): Promise<void> {
    const studio = useStudio.getState();
    putFiles([await editorCore.ask("set_boxes", { path: studio.path, keys }, filesOf(studio))]);
    closeDialog();
  }

  return (
    <Frame title="Boxes that I own" isWide>
      <p>The palette and the balance use only these. They are kept in the project’s holotable.toml.</p>
      <div className="columns">
        {boxes.map(({ key, name, is_required: isRequired }) => (
          <Check
            key={key}
            label={name}
            value={keys.includes(key)}
            isDisabled={isRequired}
            onChange={(isOwned) => setKeys(isOwned ? [...keys, key] : keys.filter((other) => other !== key))}
          />
        ))}
      </div>
      <footer>
        <Action
          label="Only the core game"
          onPress={() => setKeys(boxes.filter((box) => box.is_required).map((box) => box.key))}
        />
        <Action label="Save" isPrimary onPress={() => attempt(save())} />
      </footer>
    </Frame>
  );
}
