/** Which item of the map the cursor or the pointer means. */

import type { Compass, Coord, Problem, Range, Scene, SceneItem } from "holotable";
import type { Analysed } from "../project/store";
import { distanceToEdge, isSame, plus, SIDES, spaceAt, STEPS } from "./geometry";

/** What lies on top comes first. */
const LAYERS: readonly SceneItem["kind"][] = ["edge", "figure", "piece", "area", "tile", "grid"];

export function touches({ from, to }: Range, offset: number): boolean {
  return from <= offset && offset <= to;
}

/** The item whose own words the cursor is in, or else the first of its line. */
export function selectedItem(analysis: Analysed | null, cursor: number | null): SceneItem | undefined {
  if (cursor === null || !analysis?.scene || analysis.isSceneOld) {
    return undefined;
  }
  const ofLine = analysis.scene.items.filter(({ line }) => touches(line, cursor));
  return ofLine.find(({ range }) => touches(range, cursor)) ?? ofLine[0];
}

/** The items that a rule names at the cursor. */
export function namedItems({ items }: Scene, cursor: number): SceneItem[] {
  const name = items.find(({ uses }) => uses.some((use) => touches(use, cursor)))?.name;
  return name ? items.filter((item) => item.name === name) : [];
}

/** The findings that point at an item's words. */
export function problemsOf({ range }: SceneItem, problems: readonly Problem[]): Problem[] {
  const overlaps = (other: Range): boolean => other.from < range.to && range.from < other.to;
  return problems.filter((problem) => overlaps(problem.range));
}

export function isGround({ kind }: SceneItem): boolean {
  return kind === "tile" || kind === "grid";
}

/** The items under a point, from the top. A door is met from `reach` away, in spaces. */
export function itemsAt(scene: Scene, point: Coord, reach: number): SceneItem[] {
  const isUnder = ({ spaces, side }: SceneItem): boolean =>
    spaces.some((space) => (side ? distanceToEdge(point, space, side) <= reach : isSame(space, spaceAt(point))));
  const under = scene.items.filter(isUnder).reverse();
  return under.sort((one, other) => LAYERS.indexOf(one.kind) - LAYERS.indexOf(other.kind));
}

/** The side of the point's space that a door is meant for: the nearest, but rather one where two tiles meet. */
export function doorSide(scene: Scene, point: Coord): Compass {
  const space = spaceAt(point);
  const tileAt = (at: Coord): unknown =>
    scene.items.find((item) => isGround(item) && item.spaces.some((it) => isSame(it, at)));
  const cost = (side: Compass): number => {
    const beyond = tileAt(plus(space, STEPS[side]));
    return distanceToEdge(point, space, side) + (beyond ? 0 : 1) + (beyond === tileAt(space) ? 0.5 : 0);
  };
  return SIDES.reduce((best, side) => (cost(side) < cost(best) ? side : best));
}

export function nearestSide(point: Coord): Compass {
  const distance = (side: Compass): number => distanceToEdge(point, spaceAt(point), side);
  return SIDES.reduce((best, side) => (distance(side) < distance(best) ? side : best));
}
