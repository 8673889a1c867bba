/** The map that is drawn on, with its palette. */

import type { Coord, NextStep } from "holotable";
import { Circle, CircleCheck } from "lucide-react";
import { type KeyboardEvent, type ReactNode, type RefObject, useCallback, useEffect, useMemo, useRef } from "react";
import { Button } from "react-aria-components";
import { useStudio } from "../project/store";
import { openForm } from "../rules/FormDialog";
import { Empty } from "../ui/controls";
import { attempt } from "../ui/notices";
import { ARROWS, Canvas, type CanvasHandle } from "./Canvas";
import { cornersOf } from "./geometry";
import { Inspector } from "./Inspector";
import { Picture } from "./layers";
import { Ghost, Labels, Selection } from "./Overlay";
import { Palette, type Take, useShelf } from "./Palette";
import { isGround, selectedItem } from "./selection";
import { grab, hover, perform, SELECT, takeTool, tap, turn, useHand } from "./tools";

function onKey({ key, shiftKey }: KeyboardEvent): boolean {
  const { analysis, cursor } = useStudio.getState();
  const isSelected = selectedItem(analysis, cursor) !== undefined && useHand.getState().tool.kind === "select";
  const by = ARROWS[key];

  if (key === "Escape") {
    takeTool(SELECT);
    useStudio.setState({ cursor: null });
  } else if (key.toLowerCase() === "r") {
    turn();
  } else if (key.toLowerCase() === "v") {
    takeTool(useHand.getState().tool.kind === "sight" ? SELECT : { kind: "sight" });
  } else if (isSelected && key.toLowerCase() === "f") {
    perform({ do: "flip" });
  } else if (isSelected && (key === "Delete" || key === "Backspace")) {
    perform({ do: "remove" });
  } else if (isSelected && shiftKey && by) {
    perform({ do: "move", by, side: null });
  } else {
    return false;
  }
  return true;
}

/** Follows a pointer that went down in the palette. If it comes up over the map, the tool is used there. */
function followToMap(canvas: RefObject<CanvasHandle | null>, onDrop: (point: Coord) => void): void {
  const done = new AbortController();
  const options = { signal: done.signal };
  const finish = (event: PointerEvent): void => {
    done.abort();
    const point = canvas.current?.pointUnder(event);
    if (event.type === "pointercancel") {
      takeTool(SELECT);
    } else if (point) {
      onDrop(point);
    }
    canvas.current?.focus();
  };
  addEventListener("pointermove", (event) => hover(canvas.current?.pointUnder(event)), options);
  addEventListener("pointerup", finish, options);
  addEventListener("pointercancel", finish, options);
}

export function MapPane(): ReactNode {
  const analysis = useStudio((studio) => studio.analysis);
  const canvas = useRef<CanvasHandle>(null);
  const scene = analysis?.scene;
  const corners = useMemo(() => cornersOf(scene?.items.filter(isGround).flatMap((item) => item.spaces) ?? []), [scene]);
  useEffect(() => () => takeTool(SELECT), []);

  const applyTool = useCallback((point: Coord) => {
    const now = useStudio.getState().analysis?.scene;
    canvas.current?.settle();
    if (now) {
      tap(now, point);
    }
  }, []);

  const take: Take = useCallback(
    (tool, pointer) => {
      takeTool(tool);
      if (pointer) {
        followToMap(canvas, applyTool);
      }
      // The button takes the focus after this, and the keys are for the map.
      setTimeout(() => canvas.current?.focus());
    },
    [applyTool],
  );

  if (!analysis || !scene) {
    return <Empty>{analysis && "A stray quote or brace hides the map. The findings under the text say where."}</Empty>;
  }
  return (
    <div className="map-pane">
      <Palette take={take} />
      <div className="map-column">
        <NextSteps steps={analysis.steps} take={take} />
        <Canvas
          ref={canvas}
          label="Map"
          corners={corners}
          shift={analysis.shift}
          tap={applyTool}
          grab={(point) => {
            canvas.current?.settle();
            return grab(scene, point);
          }}
          hover={hover}
          onKey={onKey}
        >
          <Picture svg={scene.picture} />
          <Labels analysis={analysis} />
          <Selection analysis={analysis} scene={scene} />
          <Ghost scene={scene} />
        </Canvas>
        {!corners && <p className="invitation">Drag a tile from the palette onto the table.</p>}
        <Inspector analysis={analysis} />
      </div>
    </div>
  );
}

function NextSteps({ steps, take }: { steps: readonly NextStep[]; take: Take }): ReactNode {
  // A line with an error leaves its step undone, which is for the findings to tell.
  const isBroken = useStudio((studio) => studio.analysis?.problems.some(({ name }) => name === "syntax"));
  if (isBroken || steps.every((step) => step.is_done)) {
    return null;
  }

  function begin(key: NextStep["key"]): void {
    if (key === "objective" || key === "ending") {
      attempt(openForm(key));
      return;
    }
    useShelf.setState({ shelf: key === "tiles" || key === "groups" ? key : "pieces" });
    if (key === "entrance") {
      take({ kind: "piece", piece: { kind: "entrance" }, label: "Entrance" });
    } else if (key === "point") {
      take({ kind: "piece", piece: { kind: "point", name: "green" }, label: "Green point" });
    }
  }

  return (
    <nav className="steps" aria-label="Next steps">
      {steps.map(({ key, advice, is_done: isDone }) => (
        <Button key={key} className={isDone ? "step done" : "step"} onPress={() => begin(key)}>
          {isDone ? <CircleCheck aria-label="Done" /> : <Circle aria-hidden />}
          {advice}
        </Button>
      ))}
    </nav>
  );
}
