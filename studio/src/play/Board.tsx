/** The parts of a game that a person's table and a replay both show. */

import type { BoardFigure, BoardState, Ground, LogLine } from "holotable";
import { type ReactNode, useEffect, useRef } from "react";
import { CELL } from "../map/geometry";
import { Caption, Picture } from "../map/layers";

/** `children` are drawn on the floor, under the figures. */
export function Board({
  ground,
  board,
  children,
}: {
  ground: Ground;
  board: BoardState;
  children?: ReactNode;
}): ReactNode {
  return (
    <>
      <Picture svg={ground.picture} />
      {children}
      {board.objects.map(([at, text], index) => (
        <Caption key={index} at={{ x: at.x + 0.5, y: at.y + 1 }} text={text} />
      ))}
      {board.figures.map((figure) => (
        <Figure key={figure.id} figure={figure} />
      ))}
    </>
  );
}

function Figure({ figure }: { figure: BoardFigure }): ReactNode {
  const { at, size, health, side } = figure;
  const [width, height] = [size[0] * CELL, size[1] * CELL];
  const looks = ["figure", side, figure.is_elite && "elite", figure.is_active && "active", !figure.is_ready && "spent"];

  return (
    <g
      className={looks.filter(Boolean).join(" ")}
      data-figure={figure.name}
      style={{ translate: `${at.x * CELL}px ${at.y * CELL}px` }}
    >
      <title>{`${figure.name}: ${figure.facts.join(", ")}`}</title>
      <rect className="base" x={3} y={3} width={width - 6} height={height - 6} rx={Math.min(width, height) / 2 - 3} />
      <text x={width / 2} y={height / 2 + 4}>
        {figure.tag}
      </text>
      <rect className="health-lost" x={7} y={height - 8} width={width - 14} height={5} rx={2} />
      <rect
        className="health"
        x={7}
        y={height - 8}
        width={((width - 14) * health[0]) / Math.max(1, health[1])}
        height={5}
        rx={2}
      />
    </g>
  );
}

export function Dials({ board }: { board: BoardState }): ReactNode {
  return board.dials.map((dial, index) => (
    <span key={index} className="dial">
      {dial}
    </span>
  ));
}

export function Dice({ board }: { board: BoardState }): ReactNode {
  return (
    <ul className="dice" aria-label="The last roll">
      {board.dice.map(({ colour, symbols }, index) => (
        <li key={index} className={`die ${colour}`} aria-label={`${colour}: ${symbols}`}>
          {symbols.replaceAll(", ", "\n")}
        </li>
      ))}
    </ul>
  );
}

export function Roster({ board }: { board: BoardState }): ReactNode {
  return (
    <details>
      <summary>Figures</summary>
      {board.figures.map(({ id, name, tag, facts }) => (
        <p key={id}>
          <b>{name}</b> ({tag}): {facts.join(", ")}
        </p>
      ))}
    </details>
  );
}

export function Log({ lines }: { lines: readonly LogLine[] }): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    element.current?.scrollTo({ top: element.current.scrollHeight });
  }, [lines.length]);

  return (
    <div className="log" role="log" aria-label="What has happened" tabIndex={0} ref={element}>
      {lines.map(({ kind, text }, index) => (
        <p key={index} className={kind}>
          {text}
        </p>
      ))}
    </div>
  );
}
