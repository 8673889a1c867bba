/** Which part of a map is in view. */

import type { Coord } from "holotable";
import type { Corners } from "./geometry";

export interface Camera {
  /** The point in the middle of the view. */
  middle: Coord;
  /** The pixels for one space. */
  zoom: number;
}

export interface Size {
  width: number;
  height: number;
}

const LEAST_ZOOM = 6;
const MOST_ZOOM = 120;
/** A small map is not blown up past this, so that there is room to add to it. */
const MOST_FITTED_ZOOM = 52;
/** An empty table is shown from here, which leaves columns and rows free on every side of the first tile. */
const EMPTY_TABLE: Corners = [
  { x: 2, y: 2 },
  { x: 23, y: 17 },
];

export function fitted([low, high]: Corners = EMPTY_TABLE, { width, height }: Size): Camera {
  const zoom = Math.min(width / (high.x - low.x + 4), height / (high.y - low.y + 4), MOST_FITTED_ZOOM);
  return { middle: { x: (low.x + high.x + 1) / 2, y: (low.y + high.y + 1) / 2 }, zoom: Math.max(zoom, LEAST_ZOOM) };
}

/** The point under a pixel, which counts from the middle of the view. */
export function pointAt({ middle, zoom }: Camera, pixel: Coord): Coord {
  return { x: middle.x + pixel.x / zoom, y: middle.y + pixel.y / zoom };
}

/** The camera at this zoom that has `point` under `pixel`. */
export function holding(point: Coord, pixel: Coord, wanted: number): Camera {
  const zoom = Math.min(Math.max(wanted, LEAST_ZOOM), MOST_ZOOM);
  return { middle: { x: point.x - pixel.x / zoom, y: point.y - pixel.y / zoom }, zoom };
}

export function isInView({ middle, zoom }: Camera, { width, height }: Size, space: Coord): boolean {
  return (
    Math.abs(space.x + 0.5 - middle.x) + 1 < width / 2 / zoom &&
    Math.abs(space.y + 0.5 - middle.y) + 1 < height / 2 / zoom
  );
}
