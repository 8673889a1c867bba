/** A finished game, to step through. */

import type { Replay } from "holotable";
import { ChevronLeft, ChevronRight, Pause, Play, X } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { Canvas } from "../map/Canvas";
import { IconAction, Prose } from "../ui/controls";
import { Board, Dials, Dice, Log, Roster } from "./Board";
import { useTable } from "./game";

const FRAME_MILLISECONDS = 600;

export function ReplayView({ replay: { frames, grounds, summary } }: { replay: Replay }): ReactNode {
  const [shown, setShown] = useState(0);
  const [wantsToRun, setWantsToRun] = useState(false);
  const last = frames.length - 1;
  const isRunning = wantsToRun && shown < last;

  useEffect(() => {
    const timer = isRunning ? setTimeout(() => setShown(shown + 1), FRAME_MILLISECONDS) : undefined;
    return () => clearTimeout(timer);
  }, [isRunning, shown]);

  const frame = frames[shown];
  const ground = frame && grounds[frame.ground];
  if (!frame || !ground) {
    return null;
  }

  return (
    <div className="table">
      <div className="map-column">
        <div className="bar">
          <Dials board={frame.board} />
          <span className="grow" />
          <IconAction label="Close the replay" icon={X} onPress={() => useTable.setState({ replay: null })} />
        </div>
        <Canvas label="Replay map" corners={ground.corners}>
          <Board ground={ground} board={frame.board} />
        </Canvas>
        <Dice board={frame.board} />
        <div className="bar">
          <IconAction
            label="Step back"
            icon={ChevronLeft}
            isDisabled={shown === 0}
            onPress={() => setShown(shown - 1)}
          />
          <IconAction
            label={isRunning ? "Stop" : "Run"}
            icon={isRunning ? Pause : Play}
            onPress={() => setWantsToRun(!isRunning)}
          />
          <IconAction
            label="Step on"
            icon={ChevronRight}
            isDisabled={shown === last}
            onPress={() => setShown(shown + 1)}
          />
          <input
            className="grow"
            type="range"
            aria-label="Step"
            min={0}
            max={last}
            value={shown}
            onChange={(event) => setShown(event.target.valueAsNumber)}
          />
          <span className="faint">
            {shown + 1} of {last + 1}
          </span>
        </div>
      </div>

      <aside>
        <section className="decision">
          {summary.map((text, index) => (
            <p key={index}>
              <Prose text={text} />
            </p>
          ))}
        </section>
        <Log lines={frames.slice(0, shown + 1).flatMap(({ log }) => log)} />
        <section className="more">
          <Roster board={frame.board} />
        </section>
      </aside>
    </div>
  );
}
