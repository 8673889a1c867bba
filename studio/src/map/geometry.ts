/** Spaces and points. A point counts in spaces from the top left of A1, with fractions. */

import type { Compass, Coord } from "holotable";

/** The side of a space, in the units of the core's pictures. */
export const CELL = 40;

export type Corners = readonly [Coord, Coord];

export const STEPS: Record<Compass, Coord> = {
  north: { x: 0, y: -1 },
  east: { x: 1, y: 0 },
  south: { x: 0, y: 1 },
  west: { x: -1, y: 0 },
};
export const SIDES = Object.keys(STEPS) as Compass[];

export function plus(a: Coord, b: Coord): Coord {
  return { x: a.x + b.x, y: a.y + b.y };
}

export function minus(a: Coord, b: Coord): Coord {
  return { x: a.x - b.x, y: a.y - b.y };
}

export function isSame(a: Coord, b: Coord): boolean {
  return a.x === b.x && a.y === b.y;
}

export function spaceAt(point: Coord): Coord {
  return { x: Math.floor(point.x), y: Math.floor(point.y) };
}

export function middleOf(space: Coord): Coord {
  return plus(space, { x: 0.5, y: 0.5 });
}

export function columnName(x: number): string {
  const letter = String.fromCharCode(65 + (x % 26));
  return x < 26 ? letter : columnName(Math.floor(x / 26) - 1) + letter;
}

export function spaceName({ x, y }: Coord): string {
  return x < 0 || y < 0 ? "Outside" : `${columnName(x)}${y + 1}`;
}

/** How far a point is from the middle of one side of a space. */
export function distanceToEdge(point: Coord, space: Coord, side: Compass): number {
  const step = STEPS[side];
  return Math.hypot(point.x - space.x - 0.5 - step.x / 2, point.y - space.y - 0.5 - step.y / 2);
}

export function cornersOf(spaces: readonly Coord[]): Corners | undefined {
  const [first] = spaces;
  if (!first) {
    return undefined;
  }

  let [low, high] = [first, first];
  for (const { x, y } of spaces) {
    low = { x: Math.min(low.x, x), y: Math.min(low.y, y) };
    high = { x: Math.max(high.x, x), y: Math.max(high.y, y) };
  }
  return [low, high];
}

/** SVG path data that fills these spaces. */
export function fillPath(spaces: readonly Coord[]): string {
  return spaces.map(({ x, y }) => `M${x * CELL} ${y * CELL}h${CELL}v${CELL}h-${CELL}z`).join("");
}

/** SVG path data along one side of each space. */
export function edgePath(spaces: readonly Coord[], side: Compass): string {
  const stroke = ({ x, y }: Coord): string => {
    const start = `M${(x + Number(side === "east")) * CELL} ${(y + Number(side === "south")) * CELL}`;
    return `${start}${STEPS[side].x === 0 ? "h" : "v"}${CELL}`;
  };
  return spaces.map(stroke).join("");
}

/** SVG path data round these spaces. */
export function outlinePath(spaces: readonly Coord[]): string {
  const key = ({ x, y }: Coord): string => `${x},${y}`;
  const inside = new Set(spaces.map(key));
  const along = (side: Compass): Coord[] => spaces.filter((space) => !inside.has(key(plus(space, STEPS[side]))));
  return SIDES.map((side) => edgePath(along(side), side)).join("");
}
