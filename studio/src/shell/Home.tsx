/** The first page: the author's projects, and the ways to begin one. */

import { Download, FileUp, FolderOpen, Link, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "react-aria-components";
import { useAnswer } from "../core/useAnswer";
import { enter, openFiles, openLink, startProject } from "../project/opening";
import { allRecords, deleteProject, readProject } from "../storage/database";
import { type Project, read } from "../storage/format";
import { adopt, forget, useKeeping, writeAll } from "../storage/keeper";
import { Action, IconAction } from "../ui/controls";
import { askFor, confirmDeletion } from "../ui/dialogs";
import { download } from "../ui/download";
import { attempt } from "../ui/notices";
import { pickFiles } from "./Menu";
import { Starters } from "./Starters";

export function Home(): ReactNode {
  const open = (files: File[]): void => attempt(openFiles(files));
  const askForLink = (): void =>
    askFor({ title: "Open a link", label: "Link", start: "", verb: "Open", onAnswer: openLink });

  return (
    <main className="home">
      <h1>Make a mission for Imperial Assault</h1>
      <p className="lead">Draw its map, give it rules, and let bots tell you whether it is fair. Then print it.</p>
      <Projects />

      <h2>Start a new one</h2>
      <Starters start={startProject} />

      <h2>Open</h2>
      <div className="row">
        <Action label="Open files…" icon={FileUp} onPress={() => pickFiles(open)} />
        <Action label="Open a folder…" icon={FolderOpen} onPress={() => pickFiles(open, true)} />
        <Action label="Open a link…" icon={Link} onPress={askForLink} />
      </div>
      <p className="faint">
        Missions, campaigns, packs, bundles, saved games, zips, and missions of Imperial Commander 2. You can also drop
        them here.
      </p>
      <footer className="faint">
        Your work is kept in this browser, and is sent nowhere. Clearing the browser’s data deletes it, so download what
        you care about. Holotable is an unofficial fan tool, not endorsed by Fantasy Flight Games or Lucasfilm, and you
        need the game to play these missions at a table.
      </footer>
    </main>
  );
}

async function reopen(project: Project): Promise<void> {
  const unsaved = useKeeping.getState().unsaved.get(project.id);
  const latest = unsaved ? undefined : await readProject(project.id);
  enter(unsaved ?? (latest ? adopt(latest) : { ...project }));
}

function latestRecords(): Promise<unknown[]> {
  return writeAll().then(allRecords);
}

function Projects(): ReactNode {
  const unsaved = useKeeping((keeping) => keeping.unsaved);
  const [deleted, setDeleted] = useState<string[]>([]);
  const records = useAnswer(latestRecords).value ?? [];
  // What was unsaved on the way here stays listed once it has been written.
  const [arrivedWith] = useState(unsaved);

  const stored = records.map(read).filter((project) => typeof project !== "string");
  stored.sort((one, other) => other.saved - one.saved);
  const projects = [...arrivedWith.values(), ...stored.filter(({ id }) => !arrivedWith.has(id))];
  const listed = projects.filter(({ id }) => !deleted.includes(id));

  async function remove(id: string): Promise<void> {
    forget(id);
    setDeleted([...deleted, id]);
    await deleteProject(id);
  }

  return (
    listed.length + records.length > deleted.length && (
      <section aria-label="Your projects">
        <h2>Your projects</h2>
        <ul className="projects">
          {listed.map((project) => (
            <li key={project.id} className="card">
              <Button className="plain grow" onPress={() => attempt(reopen(project))}>
                <b>{project.name || "Untitled"}</b>
                <small>
                  {project.files
                    .map(({ path }) => path)
                    .slice(0, 3)
                    .join(", ")}
                </small>
              </Button>
              <IconAction
                label={`Delete ${project.name}`}
                icon={Trash2}
                onPress={() => confirmDeletion(`“${project.name}”`, () => attempt(remove(project.id)))}
              />
            </li>
          ))}
          {records.map((record, index) => (
            <Unreadable key={index} record={record} />
          ))}
        </ul>
      </section>
    )
  );
}

/** A record that cannot be opened is left as it is, and can be taken away. */
function Unreadable({ record }: { record: unknown }): ReactNode {
  const why = read(record);
  return (
    typeof why === "string" && (
      <li className="card">
        <span className="grow">{why}</span>
        <IconAction
          label="Download it as it is"
          icon={Download}
          onPress={() => download("project.json", JSON.stringify(record, null, 2))}
        />
      </li>
    )
  );
}
