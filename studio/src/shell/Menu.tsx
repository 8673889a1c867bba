import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { Button, Menu as List, MenuItem, MenuTrigger, Popover } from "react-aria-components";

export interface MenuEntry {
  label: string;
  hint?: string;
  run: () => void;
}

interface MenuProps {
  label: string;
  icon: LucideIcon;
  isBare?: boolean;
  /** An entry that is `false` is left out. */
  entries: readonly (MenuEntry | false)[];
}

export function Menu({ label, icon: Icon, isBare, entries }: MenuProps): ReactNode {
  return (
    <MenuTrigger>
      <Button className={isBare ? "button icon" : "button"} aria-label={label}>
        <Icon aria-hidden />
        {!isBare && label}
      </Button>
      <Popover className="popover" placement="bottom end">
        <List>
          {entries.map(
            (entry) =>
              entry && (
                <MenuItem key={entry.label} textValue={entry.label} onAction={entry.run}>
                  {entry.label} {entry.hint && <small>{entry.hint}</small>}
                </MenuItem>
              ),
          )}
        </List>
      </Popover>
    </MenuTrigger>
  );
}

/** Shows the browser's own chooser of files, or of a folder. */
export function pickFiles(onPick: (files: File[]) => void, isFolder = false): void {
  const input = document.createElement("input");
  input.type = "file";
  input.multiple = true;
  input.webkitdirectory = isFolder;
  input.onchange = () => onPick([...(input.files ?? [])]);
  input.click();
}
