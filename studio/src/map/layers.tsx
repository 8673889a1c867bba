/** Parts of a drawing that several panes have. */

import type { Coord, SightMark } from "holotable";
import { memo, type ReactNode } from "react";
import { CELL, columnName, fillPath } from "./geometry";

/** SVG that the core has drawn. It has escaped every author's word in it, and the page's policy lets no script run. */
export const Picture = memo(function Picture({ svg }: { svg: string }): ReactNode {
  return <g className="picture" dangerouslySetInnerHTML={{ __html: svg }} />;
});

interface GridProps {
  /** Where A1's corner is, in pixels. */
  left: number;
  top: number;
  zoom: number;
  width: number;
  height: number;
}

/** The columns or the rows that are in view. */
function inView(start: number, length: number, zoom: number): number[] {
  return Array.from({ length: Math.ceil(length / zoom) + 1 }, (_, index) => Math.floor(-start / zoom) + index);
}

/** The squares of the table. */
export const Grid = memo(function Grid({ left, top, zoom, width, height }: GridProps): ReactNode {
  const down = inView(left, width, zoom).map((x) => `M${left + x * zoom} 0v${height}`);
  const across = inView(top, height, zoom).map((y) => `M0 ${top + y * zoom}h${width}`);
  return <path className="grid" d={[...down, ...across].join("")} />;
});

/** The letters and numbers along the edges of the view. */
export const Rulers = memo(function Rulers({ left, top, zoom, width, height }: GridProps): ReactNode {
  const isLabelled = (index: number): boolean => index >= 0 && index % Math.ceil(20 / zoom) === 0;
  return (
    <g className="rulers" aria-hidden>
      {inView(left, width, zoom)
        .filter(isLabelled)
        .map((x) => (
          <text key={`x${x}`} x={left + (x + 0.5) * zoom} y={14}>
            {columnName(x)}
          </text>
        ))}
      {inView(top, height, zoom)
        .filter(isLabelled)
        .map((y) => (
          <text key={`y${y}`} x={11} y={top + (y + 0.5) * zoom + 4}>
            {y + 1}
          </text>
        ))}
    </g>
  );
});

/** A few words, with their middle at a point. */
export function Caption({ at, text }: { at: Coord; text: string }): ReactNode {
  return (
    <text className="caption" x={at.x * CELL} y={at.y * CELL + 3}>
      {text}
    </text>
  );
}

/** What is out of sight is shaded, and each space has its distance. */
export function Sight({ marks }: { marks: readonly SightMark[] }): ReactNode {
  const where = (isSeen: boolean): string => fillPath(marks.filter((it) => it.is_seen === isSeen).map(({ at }) => at));
  return (
    <g className="sight">
      <path className="seen" d={where(true)} />
      <path className="unseen-spaces" d={where(false)} />
      {marks.map(({ at, distance }) => (
        <text key={`${at.x},${at.y}`} x={at.x * CELL + 10} y={at.y * CELL + 14}>
          {distance}
        </text>
      ))}
    </g>
  );
}
