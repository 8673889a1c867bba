import { PencilLine, WandSparkles } from "lucide-react";
import type { ReactNode } from "react";
import { openFileOf, useStudio } from "../project/store";
import { Empty, IconAction } from "../ui/controls";
import { attempt } from "../ui/notices";
import { editor } from "./editor";
import { Problems } from "./Problems";
import { formatText, renameAtCursor } from "./services";
import { FileBar } from "../shell/FileBar";

function mount(host: HTMLDivElement | null): void {
  host?.append(editor.dom);
}

export function TextPane(): ReactNode {
  const kind = useStudio((studio) => openFileOf(studio)?.kind);
  const hasText = kind !== undefined && kind !== "picture";

  return (
    <section className="text-pane" aria-label="Text">
      <div className="bar">
        <FileBar />
        {kind === "mission" && (
          <IconAction
            label="Rename the name at the cursor"
            keys="F2"
            icon={PencilLine}
            onPress={() => attempt(renameAtCursor())}
          />
        )}
        {(kind === "mission" || kind === "campaign") && (
          <IconAction
            label="Tidy the text"
            keys="Shift+Alt+F"
            icon={WandSparkles}
            onPress={() => attempt(formatText())}
          />
        )}
      </div>
      <div className="editor" ref={mount} hidden={!hasText} />
      {kind === "picture" && <Picture />}
      {kind === undefined && <Empty>This project has no files yet.</Empty>}
      {hasText && <Problems />}
    </section>
  );
}

function Picture(): ReactNode {
  const file = useStudio(openFileOf);
  // An `img` goes by the contents, whatever type it is told.
  return (
    <Empty>
      <img alt={file?.path} src={`data:image/png;base64,${file?.content ?? ""}`} />
    </Empty>
  );
}
