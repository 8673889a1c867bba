/** Every rule in English, and the buttons that add one. */

import { Plus, Trash2 } from "lucide-react";
import { type ReactNode, useCallback } from "react";
import { Button } from "react-aria-components";
import { editorCore } from "../core/client";
import { useAnswer } from "../core/useAnswer";
import { applyEdits, reveal } from "../editor/editor";
import { touches } from "../map/selection";
import { filesOf, openFileOf, useStudio } from "../project/store";
import { Action, Empty, IconAction } from "../ui/controls";
import { attempt } from "../ui/notices";
import { openForm, Wording } from "./FormDialog";

export function RulesPane(): ReactNode {
  const file = useStudio(openFileOf);
  const files = useStudio(filesOf);
  const cursor = useStudio((studio) => studio.cursor);
  const ask = useCallback(() => editorCore.ask("rules", file?.path ?? "", files), [file, files]);
  const { value: page, isCurrent } = useAnswer(ask, 100);

  return (
    <div className="rules-pane">
      <div className="bar">
        {page?.forms.templates
          .filter(({ group }) => group === "form")
          .map(({ label }) => (
            <Action key={label} label={label} icon={Plus} onPress={() => attempt(openForm(label))} />
          ))}
      </div>
      {page?.rules.length === 0 && <Empty>There are no rules yet. Start with an objective, and then an ending.</Empty>}
      <ul>
        {page?.rules.map((rule, index) => (
          <li key={index} className={cursor !== null && touches(rule.range, cursor) ? "card current" : "card"}>
            <Button className="plain grow" onPress={() => reveal(rule.range)}>
              <Wording rule={rule} />
            </Button>
            <IconAction
              label={`Remove ${rule.title || "this rule"}`}
              icon={Trash2}
              isDisabled={!isCurrent}
              onPress={() => applyEdits(file, [rule.removal])}
            />
          </li>
        ))}
      </ul>
    </div>
  );
}
