/** Which file is in the editor, and what can be done to the project's files. */

import { Ellipsis } from "lucide-react";
import type { ReactNode } from "react";
import { useShallow } from "zustand/shallow";
import { Refusal } from "../core/client";
import { addPicked, addStarter, foremost } from "../project/opening";
import { changeProject, filesOf, showFile, useStudio } from "../project/store";
import { Pick } from "../ui/controls";
import { askFor, confirmDeletion, Frame } from "../ui/dialogs";
import { attempt, showDialog } from "../ui/notices";
import { Menu, pickFiles } from "./Menu";
import { Starters } from "./Starters";

function renameFile(path: string): void {
  const [, stem = "", extension = ""] = /^(.*)(\.[^.]*)$/.exec(path) ?? [];
  const rename = (answer: string): void => {
    const wanted = answer.endsWith(extension) ? answer : answer + extension;
    const isOther = ({ path: other }: { path: string }): boolean =>
      other !== path && other.toLowerCase() === wanted.toLowerCase();
    if (/[\\:*?"<>|]|(^|\/)[./]/.test(wanted)) {
      throw new Refusal('a name cannot hold any of \\ : * ? " < > |, or begin with a dot');
    }
    if (filesOf(useStudio.getState()).some(isOther)) {
      throw new Refusal("another file has that name");
    }
    changeProject(({ files }) => ({
      files: files.map((file) => (file.path === path ? { ...file, path: wanted } : file)),
    }));
    showFile(wanted);
  };
  askFor({
    title: "Rename the file",
    label: `Name, without ${extension}`,
    start: stem,
    verb: "Rename",
    onAnswer: rename,
  });
}

function deleteFile(path: string): void {
  confirmDeletion(path, () => {
    changeProject(({ files }) => ({ files: files.filter((file) => file.path !== path) }));
    showFile(foremost(filesOf(useStudio.getState())));
  });
}

export function FileBar(): ReactNode {
  const path = useStudio((studio) => studio.path);
  const paths = useStudio(useShallow((studio) => filesOf(studio).map((file) => file.path)));
  const newFile = (): void =>
    showDialog(
      <Frame title="Add to the project" isWide>
        <Starters start={addStarter} />
      </Frame>,
    );

  return (
    <>
      <Pick label="File" isBare value={path} choices={paths.map((each) => [each, each])} onChange={showFile} />
      <Menu
        label="Files"
        icon={Ellipsis}
        isBare
        entries={[
          { label: "New…", hint: "A mission, a campaign or a pack", run: newFile },
          {
            label: "Add files…",
            hint: "Missions, packs or pictures",
            run: () => pickFiles((files) => attempt(addPicked(files))),
          },
          path !== "" && { label: "Rename this file…", run: () => renameFile(path) },
          path !== "" && { label: "Delete this file…", run: () => deleteFile(path) },
        ]}
      />
      <span className="grow" />
    </>
  );
}
