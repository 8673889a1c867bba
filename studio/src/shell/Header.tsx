/** The bar along the top, and the warning under it when work is not being kept. */

import { CircleHelp, Hexagon, Moon, Redo2, Share2, Sun, Undo2 } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { Button } from "react-aria-components";
import { redoEdit, undoEdit } from "../editor/editor";
import { enter } from "../project/opening";
import { downloadBundle, downloadExport, downloadOpenFile, downloadProject, showLink } from "../project/sharing";
import { changeProject, openFileOf, useStudio } from "../project/store";
import { useKeeping } from "../storage/keeper";
import { recall, remember } from "../storage/preferences";
import { Action, IconAction } from "../ui/controls";
import { attempt } from "../ui/notices";
import { showHelp } from "./help";
import { Menu } from "./Menu";

export function Header(): ReactNode {
  const isOpen = useStudio((studio) => studio.project !== null);
  const failure = useKeeping((keeping) => keeping.failure);

  return (
    <>
      <header className="top">
        <Button className="brand" aria-label="All projects" onPress={() => enter(null)}>
          <Hexagon aria-hidden /> Holotable
        </Button>
        {isOpen ? <ProjectControls /> : <span className="grow" />}
        <ThemeSwitch />
        <IconAction label="Help" icon={CircleHelp} onPress={showHelp} />
      </header>
      {failure && (
        <div className="alarm" role="alert">
          <span className="grow">{failure} Your latest work is safe only while this tab is open.</span>
          {isOpen && <Action label="Download the project" onPress={downloadProject} />}
        </div>
      )}
    </>
  );
}

function ProjectControls(): ReactNode {
  const name = useStudio((studio) => studio.project?.name ?? "");
  const kind = useStudio((studio) => openFileOf(studio)?.kind);
  const isKept = useKeeping((keeping) => keeping.unsaved.size === 0);
  const isWhole = kind === "mission" || kind === "campaign";

  return (
    <>
      <input
        className="project-name"
        aria-label="Project name"
        value={name}
        onChange={(event) => changeProject(() => ({ name: event.target.value }))}
      />
      <span className="grow faint kept">{isKept ? "Kept in this browser" : "Not kept yet"}</span>
      <IconAction label="Undo" keys="Ctrl+Z" icon={Undo2} onPress={undoEdit} />
      <IconAction label="Redo" keys="Ctrl+Y" icon={Redo2} onPress={redoEdit} />
      <Menu
        label="Save and share"
        icon={Share2}
        entries={[
          kind !== undefined && {
            label: "Download this file",
            hint: "As the command line reads it",
            run: downloadOpenFile,
          },
          { label: "Download the project", hint: "Every file, in a zip", run: downloadProject },
          isWhole && { label: "Download a bundle", hint: "One file, with its packs and pictures", run: downloadBundle },
          isWhole && {
            label: "Export to Imperial Commander 2",
            hint: "For the app that plays the Empire",
            run: downloadExport,
          },
          isWhole && { label: "Share a link", hint: "The link itself holds the text", run: () => attempt(showLink()) },
        ]}
      />
    </>
  );
}

/** The page follows the system until the author chooses. */
function ThemeSwitch(): ReactNode {
  const [chosen, setChosen] = useState(() => recall("localStorage", "theme"));
  const isDark = chosen ? chosen === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;

  useEffect(() => {
    document.documentElement.style.colorScheme = chosen ?? "";
  }, [chosen]);

  function choose(theme: string): void {
    remember("localStorage", "theme", theme);
    setChosen(theme);
  }
  return (
    <IconAction
      label={isDark ? "Light colours" : "Dark colours"}
      icon={isDark ? Sun : Moon}
      onPress={() => choose(isDark ? "light" : "dark")}
    />
  );
}
