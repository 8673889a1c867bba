/** The bar under the map: what the tool in hand does, or what can be done with the selected item. */

import type { SceneItem } from "holotable";
import { FlipHorizontal2, RotateCw, Trash2, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Details, ProblemLine } from "../editor/Problems";
import { type Analysed, useStudio } from "../project/store";
import { Action, Check } from "../ui/controls";
import { spaceName } from "./geometry";
import { problemsOf, selectedItem } from "./selection";
import { perform, SELECT, takeTool, type Tool, turn, useHand } from "./tools";

function advice(tool: Tool): string {
  if (tool.kind === "tile") {
    return `Put ${tool.face} down. Near an opening, it turns and joins by itself.`;
  }
  if (tool.kind !== "piece") {
    return "Point at a space to see what is in sight, and how far away. Doors count as open.";
  }
  switch (tool.piece.kind) {
    case "area":
      return "Drag over the area’s spaces, or pick two of its corners.";
    case "door":
    case "wall":
      return `Pick the edge for the ${tool.piece.kind}.`;
    default:
      return `Pick a space for: ${tool.label}.`;
  }
}

export function Inspector({ analysis }: { analysis: Analysed }): ReactNode {
  const tool = useHand((hand) => hand.tool);
  const item = selectedItem(
    analysis,
    useStudio((studio) => studio.cursor),
  );

  if (tool.kind !== "select") {
    return (
      <div className="inspector">
        <div className="row">
          <span className="grow">{advice(tool)}</span>
          {tool.kind === "tile" && <Action label="Turn" icon={RotateCw} onPress={turn} />}
          <Action label={tool.kind === "sight" ? "Done" : "Cancel"} icon={X} onPress={() => takeTool(SELECT)} />
        </div>
      </div>
    );
  }
  if (!item) {
    return (
      <div className="inspector">
        <p className="row faint">
          {analysis.isSceneOld
            ? "A stray quote or brace hides the map, so this is the last that could be read."
            : "Pick anything on the map to change it, or drag it. Drag the table to look around."}
        </p>
      </div>
    );
  }

  const [problem] = problemsOf(item, analysis.problems);
  return (
    <div className="inspector" role="group" aria-label="Selected item">
      {problem && (
        <div className="callout">
          <ProblemLine problem={problem} />
          <Details problem={problem} file={analysis.file} />
        </div>
      )}
      <ItemControls key={`${item.line.from} ${item.name ?? ""}`} item={item} />
    </div>
  );
}

function ItemControls({ item }: { item: SceneItem }): ReactNode {
  const [name, setName] = useState(item.name ?? "");
  const corner = item.placement?.origin ?? item.spaces[0];
  const canTurn = item.kind === "tile" || item.noun === "door" || (item.kind === "figure" && item.spaces.length > 1);

  function rename(): void {
    if (name.trim() !== "" && name !== item.name) {
      perform({ do: "name", name });
      setName(item.name ?? "");
    }
  }

  return (
    <div className="row">
      <b>{item.noun}</b>
      <span className="faint">{corner && spaceName(corner)}</span>
      {item.can_be_named && (
        <input
          className="name"
          aria-label="Name"
          placeholder="Give it a name"
          autoCapitalize="none"
          value={name}
          onChange={(event) => setName(event.target.value)}
          onBlur={rename}
          onKeyDown={(event) => {
            if (event.key === "Enter") {
              rename();
            }
          }}
        />
      )}
      {item.switches.map(({ word, meaning, is_on: isOn }) => (
        <Check key={word} label={word} hint={meaning} value={isOn} onChange={() => perform({ do: "switch", word })} />
      ))}
      <span className="grow" />
      {canTurn && <Action label="Turn" icon={RotateCw} onPress={turn} />}
      {item.kind === "tile" && <Action label="Flip" icon={FlipHorizontal2} onPress={() => perform({ do: "flip" })} />}
      <Action label="Remove" icon={Trash2} onPress={() => perform({ do: "remove" })} />
    </div>
  );
}
