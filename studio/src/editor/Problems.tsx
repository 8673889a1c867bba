/** The findings of the open file. The one at the cursor shows its reasons and its fixes. */

import type { Problem, ProjectFile } from "holotable";
import { CircleCheck, CircleX, TriangleAlert } from "lucide-react";
import { type ReactNode, useCallback } from "react";
import { Button } from "react-aria-components";
import { editorCore } from "../core/client";
import { useAnswer } from "../core/useAnswer";
import { touches } from "../map/selection";
import { filesOf, showFile, useStudio } from "../project/store";
import { Action, Prose } from "../ui/controls";
import { sentence } from "../ui/notices";
import { applyEdits, reveal } from "./editor";

export function Problems(): ReactNode {
  const analysis = useStudio((studio) => studio.analysis);
  const cursor = useStudio((studio) => studio.cursor);
  const crash = useStudio((studio) => studio.crash);
  const { problems = [], faulty_files: faultyFiles = [] } = analysis ?? {};
  const open = problems.filter(({ range }) => cursor !== null && touches(range, cursor));

  return (
    <section className="problems" aria-label="Findings" aria-busy={!analysis || analysis.awaits_search}>
      {crash && (
        <p className="error" role="alert">
          {crash}
        </p>
      )}
      {faultyFiles.map((path) => (
        <Button key={path} className="problem is-error" onPress={() => showFile(path)}>
          <CircleX aria-label="Error" /> {path} has errors.
        </Button>
      ))}
      {analysis && !crash && problems.length + faultyFiles.length === 0 && (
        <p className="all-well">
          <CircleCheck aria-hidden /> All is well.
        </p>
      )}
      <ul>
        {problems.map((problem, index) => (
          <li key={index} data-finding={problem.name} data-line={problem.line}>
            <ProblemLine problem={problem} />
            {analysis && (open.length > 0 ? open.includes(problem) : index === 0) && (
              <Details problem={problem} file={analysis.file} />
            )}
          </li>
        ))}
      </ul>
    </section>
  );
}

export function ProblemLine({ problem }: { problem: Problem }): ReactNode {
  return (
    <Button className={problem.is_error ? "problem is-error" : "problem"} onPress={() => reveal(problem.range)}>
      {problem.is_error ? <CircleX aria-label="Error" /> : <TriangleAlert aria-label="Warning" />}
      <span>
        <Prose text={sentence(problem.message)} />
      </span>
      <small>line {problem.line}</small>
    </Button>
  );
}

export function Details({ problem, file }: { problem: Problem; file: ProjectFile }): ReactNode {
  const askForFixes = useCallback(async () => {
    const files = filesOf(useStudio.getState());
    const cursor = { path: file.path, offset: problem.range.from };
    return files.includes(file) ? editorCore.ask("fixes", cursor, files) : [];
  }, [problem, file]);
  const { value: fixes = [], isCurrent } = useAnswer(askForFixes, 250);
  const own = fixes.filter(
    ({ finding: [name, from] }) => isCurrent && name === problem.name && from === problem.range.from,
  );

  return (
    <div className="details">
      {problem.reasons.map(([range, why], index) => (
        <Button key={index} className="reason" onPress={() => reveal(range)}>
          <Prose text={sentence(why)} />
        </Button>
      ))}
      {[...problem.notes, problem.help].filter(Boolean).map((note, index) => (
        <p key={index}>
          <Prose text={sentence(note)} />
        </p>
      ))}
      <div className="row">
        {own.map(({ title, edit }) => (
          <Action key={title} label={title.replaceAll("`", "")} onPress={() => applyEdits(file, [edit])} />
        ))}
      </div>
    </div>
  );
}
