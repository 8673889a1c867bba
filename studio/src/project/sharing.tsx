/** Ways out of a project: its files, a bundle, an export, or a link. */

import type { DownloadRequest } from "holotable";
import { fromBase64 } from "../core/bytes";
import { askOnce } from "../core/client";
import { Action } from "../ui/controls";
import { Frame, showLists } from "../ui/dialogs";
import { download } from "../ui/download";
import { attempt, notify, showDialog } from "../ui/notices";
import { filesOf, openFileOf, useStudio } from "./store";

/** This needs nothing of the core, so it works whatever has become of that. */
export function downloadOpenFile(): void {
  const file = openFileOf(useStudio.getState());
  if (file) {
    download(file.path.replace(/^.*\//, ""), file.kind === "picture" ? fromBase64(file.content) : file.content);
  }
}

async function downloadFromCore(request: DownloadRequest): Promise<void> {
  const { name, base64, notes } = await askOnce("download", request, filesOf(useStudio.getState()));
  download(name, fromBase64(base64));
  if (notes.length > 0) {
    showLists(
      name,
      notes.map(([heading, lines]) => ({ heading, lines })),
    );
  }
}

export function downloadProject(): void {
  attempt(downloadFromCore({ as: "zip", name: useStudio.getState().project?.name ?? "" }));
}

export function downloadBundle(): void {
  attempt(downloadFromCore({ as: "bundle", path: useStudio.getState().path }));
}

export function downloadExport(): void {
  attempt(downloadFromCore({ as: "export", path: useStudio.getState().path }));
}

export async function showLink(): Promise<void> {
  const studio = useStudio.getState();
  const fragment = await askOnce("link", studio.path, filesOf(studio));
  // A file's address would tell of the author's folders, and would lead nowhere on another computer.
  const isHosted = location.protocol.startsWith("http");
  const link = `${isHosted ? location.origin + location.pathname : "holotable.html"}#${fragment}`;

  const copy = async (): Promise<void> => {
    await navigator.clipboard.writeText(link);
    notify("The link is copied.");
  };
  showDialog(
    <Frame title="Share a link">
      <p>
        The link holds all of the text, secrets too, and the packs but no pictures. It goes through no server.
        {!isHosted && " Whoever gets it pastes it under “Open a link” in their own copy of the studio."}
      </p>
      <textarea aria-label="Link" readOnly rows={4} value={link} onFocus={(event) => event.target.select()} />
      <footer>
        <Action label="Copy" isPrimary onPress={() => attempt(copy())} />
      </footer>
    </Frame>,
  );
}
