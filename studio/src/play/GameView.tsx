/** A person's game: the map to click on, the question, and the log. */

import type { Asking, AttackOdds, Coord, SightMark, TableView } from "holotable";
import { Download, Eye, FastForward, FileText, Lightbulb, LogOut, Undo2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button, ToggleButton } from "react-aria-components";
import { Canvas } from "../map/Canvas";
import { CELL, fillPath, outlinePath, spaceAt } from "../map/geometry";
import { Sight } from "../map/layers";
import { Action, Check, Entry, IconAction, Prose } from "../ui/controls";
import { attempt } from "../ui/notices";
import { Board, Dials, Dice, Log, Roster } from "./Board";
import { downloadGame, leaveTable, play, sightFrom, useTable } from "./game";

function type(line: string): void {
  play({ do: "type", line });
}

export function GameView({ view }: { view: TableView }): ReactNode {
  const { asking, board } = view;
  const [pointed, setPointed] = useState<number>();
  // While this is set, a click shows sight in the place of playing.
  const [sight, setSight] = useState<SightMark[]>();
  const active = board.figures.find((figure) => figure.is_active)?.at;
  const subject = asking?.options[pointed ?? asking.marked ?? -1];

  function tap(point: Coord): void {
    if (sight) {
      attempt(sightFrom(spaceAt(point)).then(setSight));
    } else if (asking) {
      play({ do: "point", at: spaceAt(point) });
    }
  }

  function switchSight(isOn: boolean): void {
    setSight(isOn ? [] : undefined);
    if (isOn && active) {
      attempt(sightFrom(active).then(setSight));
    }
  }

  return (
    <div className="table">
      <div className="map-column">
        <div className="bar">
          <Dials board={board} />
          <span className="grow" />
          <ToggleButton className="button" isSelected={sight !== undefined} onChange={switchSight}>
            <Eye aria-hidden /> Sight
          </ToggleButton>
          <IconAction label="Download the game" icon={Download} onPress={() => attempt(downloadGame())} />
          <IconAction label="Leave the game" icon={LogOut} onPress={leaveTable} />
        </div>
        <Canvas label="Game map" corners={view.ground.corners} home={active} tap={tap}>
          <Board ground={view.ground} board={board}>
            {sight ? <Sight marks={sight} /> : asking && <Reach asking={asking} />}
          </Board>
          {subject && <path className="outline selected" d={outlinePath(subject.spaces)} />}
          {asking?.hinted && <path className="outline selected" d={outlinePath([asking.hinted])} />}
        </Canvas>
        <Dice board={board} />
      </div>

      <aside>
        <Decision view={view} onPoint={setPointed} />
        {subject?.odds && <Odds odds={subject.odds} />}
        <Log lines={view.log} />
        <More view={view} />
      </aside>
    </div>
  );
}

function Reach({ asking: { reach, options } }: { asking: Asking }): ReactNode {
  const where = (isFar: boolean): string => fillPath(reach.filter((it) => it.is_far === isFar).map(({ at }) => at));
  return (
    <g className="reach">
      <path className="near" d={where(false)} />
      <path className="far" d={where(true)} />
      <path className="on-offer" d={fillPath(options.flatMap((option) => option.spaces))} />
      {reach.map(({ at, points }) => (
        <text key={`${at.x},${at.y}`} x={at.x * CELL + 10} y={at.y * CELL + 14}>
          {points}
        </text>
      ))}
    </g>
  );
}

function Decision({ view, onPoint }: { view: TableView; onPoint: (option: number | undefined) => void }): ReactNode {
  const { asking, ending, hand_over: handOver } = view;
  const waiting = useTable((table) => table.waiting);
  const choose = (option: number): void => {
    onPoint(undefined);
    play({ do: "choose", option });
  };

  return (
    <section className="decision" aria-label="Decision" data-steps={view.steps}>
      <h3 aria-live="polite">
        {ending ?? asking?.question ?? (handOver ? `It is the turn of ${handOver}.` : "The bot is playing.")}
      </h3>
      {asking && asking.reach.length > 0 && <p className="faint">Pick a tinted space on the map, or one of these.</p>}
      <div className="options">
        {asking?.options.map(({ label, odds }, index) => (
          <Button
            key={index}
            className={index === asking.marked ? "option marked" : "option"}
            onPress={() => choose(index)}
            onHoverChange={(isOver) => onPoint(isOver ? index : undefined)}
          >
            {label} {odds && <small>{odds.summary}</small>}
          </Button>
        ))}
      </div>
      <p className="said" role="status">
        <Prose text={waiting ?? view.said.join(" ")} />
      </p>
      <div className="row">
        {handOver && <Action label="Take the seat" isPrimary onPress={() => play({ do: "take-seat" })} />}
        {!asking && !handOver && !ending && (
          <Action label="Hurry" icon={FastForward} onPress={() => play({ do: "advance", hurry: true })} />
        )}
        {asking && (
          <Action label="Hint" icon={Lightbulb} isDisabled={waiting !== null} onPress={() => play({ do: "hint" })} />
        )}
        <Action
          label="Take back"
          icon={Undo2}
          isDisabled={!view.can_undo || handOver !== null}
          onPress={() => type("undo")}
        />
      </div>
    </section>
  );
}

function Odds({ odds }: { odds: AttackOdds }): ReactNode {
  return (
    <section className="odds" aria-label="Odds">
      <b>{odds.summary}</b>
      <p>{odds.terms}</p>
      {odds.at_least.map(([chance, shown], index) => (
        <div key={index} className="rate">
          <span>{index + 1} or more</span>
          <meter value={chance} />
          <b>{shown}</b>
        </div>
      ))}
      <small>{odds.abilities}</small>
    </section>
  );
}

function More({ view }: { view: TableView }): ReactNode {
  const [line, setLine] = useState("");
  return (
    <section className="more">
      <details>
        <summary>Objectives</summary>
        {view.objectives.map((objective, index) => (
          <p key={index}>{objective}</p>
        ))}
        <Action label="All the rules" onPress={() => type("objectives")} />
      </details>
      <Roster board={view.board} />
      <div className="row">
        <Check
          label="Author mode"
          hint="Shows the secrets, and runs effects"
          value={view.is_author}
          onChange={() => type("author")}
        />
        {view.is_author && <IconAction label="Secrets" icon={Eye} onPress={() => type("secrets")} />}
        {view.is_author && <IconAction label="Playtest" icon={FileText} onPress={() => play({ do: "playtest" })} />}
      </div>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          type(line);
          setLine("");
        }}
      >
        <Entry
          label="Command"
          isBare
          placeholder={view.is_author ? "do increase threat by 4" : "card Nexu, or help"}
          value={line}
          onChange={setLine}
        />
      </form>
    </section>
  );
}
