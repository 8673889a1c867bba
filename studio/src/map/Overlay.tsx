/** What is drawn over the author's map: names, areas, findings, the selection, and what the tool in hand would do. */

import type { Compass, Coord, Scene, SceneItem } from "holotable";
import { memo, type ReactNode } from "react";
import { type Analysed, useStudio } from "../project/store";
import { CELL, cornersOf, edgePath, fillPath, outlinePath, plus, spaceAt, STEPS } from "./geometry";
import { Caption, Picture, Sight } from "./layers";
import { isGround, namedItems, problemsOf, selectedItem, touches } from "./selection";
import { landing } from "./snapping";
import { displacement, sideFor, useHand } from "./tools";

function Outline({ spaces, side, look }: { spaces: readonly Coord[]; side?: Compass | null; look: string }): ReactNode {
  if (side) {
    return <path className={`outline along-edge ${look}`} d={edgePath(spaces, side)} />;
  }
  return (
    <>
      <path className={`wash ${look}`} d={fillPath(spaces)} />
      <path className={`outline ${look}`} d={outlinePath(spaces)} />
    </>
  );
}

function captionOf(item: SceneItem, before: SceneItem | undefined): string | undefined {
  if (isGround(item) || (item.kind === "figure" && before?.line.from === item.line.from)) {
    return undefined;
  }
  return item.name ?? (item.kind === "figure" ? item.noun : undefined);
}

/** The point just under the middle of an item. */
function footOf({ spaces, side }: SceneItem): Coord {
  const [low, high] = cornersOf(spaces) ?? [STEPS.north, STEPS.north];
  const drop = side ? { north: -0.5, east: 0.15, south: 0.5, west: 0.15 }[side] : 0;
  return { x: (low.x + high.x + 1 + (side ? STEPS[side].x : 0)) / 2, y: high.y + 1 + drop };
}

export const Labels = memo(function Labels({ analysis }: { analysis: Analysed }): ReactNode {
  const items = analysis.scene?.items ?? [];
  // The picture has a mark of its own for an opening that leads nowhere.
  const unmarked = analysis.problems.filter(({ name }) => name !== "open-connector");
  return items.map((item, index) => {
    const problems = analysis.isSceneOld ? [] : problemsOf(item, unmarked);
    const text = captionOf(item, items[index - 1]);
    return (
      <g key={index} data-item={item.name ?? item.noun}>
        {item.kind === "area" && <Outline spaces={item.spaces} look="area" />}
        {problems.length > 0 && (
          <Outline {...item} look={problems.some((problem) => problem.is_error) ? "has-error" : "has-warning"} />
        )}
        {text && <Caption at={footOf(item)} text={text} />}
      </g>
    );
  });
});

export function Selection({ analysis, scene }: { analysis: Analysed; scene: Scene }): ReactNode {
  const cursor = useStudio((studio) => studio.cursor);
  if (cursor === null || analysis.isSceneOld) {
    return null;
  }

  const selected = selectedItem(analysis, cursor);
  const mentioned = scene.mentions.filter(([range]) => touches(range, cursor)).map(([, spaces]) => ({ spaces }));
  const shown = selected ? [selected] : [...namedItems(scene, cursor), ...mentioned];
  return shown.map((item, index) => (
    <Outline key={index} {...item} look={selected && isGround(selected) ? "selected of-ground" : "selected"} />
  ));
}

/** This alone is drawn again as the pointer moves. */
export function Ghost({ scene }: { scene: Scene }): ReactNode {
  const { tool, point, turns, snaps, dragged, corner, sight } = useHand();
  if (tool.kind === "sight") {
    return <Sight marks={sight} />;
  }
  if (!point) {
    return null;
  }

  if (snaps) {
    const { placement, isJoined } = landing(snaps, point, turns);
    const { x, y } = placement.origin;
    return (
      <>
        {dragged && <path className="lifted" d={fillPath(dragged.item.spaces)} />}
        <g className={isJoined ? "ghost joined" : "ghost"} transform={`translate(${x * CELL} ${y * CELL})`}>
          <Picture svg={snaps.pictures[placement.turns]?.picture ?? ""} />
        </g>
      </>
    );
  }
  if (dragged && dragged.item.kind !== "tile") {
    const { by, side } = displacement(scene, dragged, point);
    const spaces = side ? [spaceAt(point)] : dragged.item.spaces.map((space) => plus(space, by));
    return <Outline spaces={spaces} side={side ?? dragged.item.side} look="selected" />;
  }
  if (tool.kind !== "piece") {
    return null;
  }

  const { kind } = tool.piece;
  if (kind === "door" || kind === "wall") {
    const spaces = [spaceAt(corner ?? point)];
    return <Outline spaces={spaces} side={sideFor(scene, kind, corner ?? point, turns)} look="selected" />;
  }
  const [low, high] = cornersOf([spaceAt(corner ?? point), spaceAt(point)]) ?? [point, point];
  const [width, height] = [(high.x - low.x + 1) * CELL, (high.y - low.y + 1) * CELL];
  return <rect className="outline selected" x={low.x * CELL} y={low.y * CELL} width={width} height={height} />;
}
