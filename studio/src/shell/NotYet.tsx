/** What a pane shows in the place of a mission that has errors. */

import type { ReactNode } from "react";
import { ProblemLine } from "../editor/Problems";
import { useStudio } from "../project/store";
import { Empty } from "../ui/controls";

const MOST_SHOWN = 4;

export function useHasErrors(): boolean {
  return useStudio(
    ({ analysis }) =>
      analysis !== null && (analysis.faulty_files.length > 0 || analysis.problems.some((it) => it.is_error)),
  );
}

export function NotYet({ what }: { what: string }): ReactNode {
  const analysis = useStudio((studio) => studio.analysis);
  const errors = analysis?.problems.filter((problem) => problem.is_error) ?? [];
  return (
    <Empty>
      <h2>This cannot be {what} yet</h2>
      {analysis?.faulty_files.map((path) => (
        <p key={path}>{path} has errors.</p>
      ))}
      {errors.slice(0, MOST_SHOWN).map((problem, index) => (
        <ProblemLine key={index} problem={problem} />
      ))}
    </Empty>
  );
}
