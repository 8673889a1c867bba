/** A form that writes a rule. The core says what blanks it has, and words the result. */

import type { Blank, Filled, Forms, WordedRule } from "holotable";
import { Plus, X } from "lucide-react";
import { type ReactNode, useCallback, useState } from "react";
import { editorCore } from "../core/client";
import { useAnswer } from "../core/useAnswer";
import { applyEdits } from "../editor/editor";
import { filesOf, openFileOf, useStudio } from "../project/store";
import { Action, Entry, IconAction, Pick, Prose } from "../ui/controls";
import { Frame } from "../ui/dialogs";
import { closeDialog, sentence, showDialog } from "../ui/notices";

/** Opens the form with this label, in any case. */
export async function openForm(label: string): Promise<void> {
  const studio = useStudio.getState();
  const { forms } = await editorCore.ask("rules", studio.path, filesOf(studio));
  const template = forms.templates.findIndex(
    (it) => it.group === "form" && it.label.toLowerCase() === label.toLowerCase(),
  );
  showDialog(<FormDialog forms={forms} template={template} />);
}

function blanksOf(forms: Forms, template: number): [string, Blank][] {
  return (forms.templates[template]?.blanks ?? []).flatMap((name) => {
    const blank = forms.blanks[name];
    return blank ? [[name, blank]] : [];
  });
}

/** The templates that can fill a blank, each as its number and its label. */
function templatesFor(forms: Forms, blank: Blank): [string, string][] {
  return forms.templates.flatMap(({ group, label }, index) => (group === blank.start ? [[String(index), label]] : []));
}

function firstPart(forms: Forms, blank: Blank): Filled {
  return started(forms, Number(templatesFor(forms, blank)[0]?.[0]));
}

/** A template with the first answer to each of its blanks. */
function started(forms: Forms, template: number): Filled {
  const filled: Filled = { template, words: {}, parts: {} };
  for (const [name, blank] of blanksOf(forms, template)) {
    if (blank.input === "one-of" || blank.input === "list") {
      filled.parts[name] = [firstPart(forms, blank)];
    } else {
      filled.words[name] = blank.start ?? blank.choices?.[0]?.[0] ?? "";
    }
  }
  return filled;
}

function FormDialog({ forms, template }: { forms: Forms; template: number }): ReactNode {
  const [form, setForm] = useState(() => started(forms, template));
  const file = useStudio(openFileOf);
  const files = useStudio(filesOf);
  const ask = useCallback(
    () => editorCore.ask("draft_rule", { path: file?.path ?? "", form }, files),
    [file, form, files],
  );
  const { value: draft, error, isCurrent } = useAnswer(ask, 60);

  function write(): void {
    if (draft) {
      closeDialog();
      applyEdits(file, draft.rewrite.edits, draft.rewrite.range.from);
    }
  }

  return (
    <Frame title={forms.templates[template]?.label ?? ""} isWide>
      <div className="form">
        <Blanks forms={forms} filled={form} onChange={setForm} />
        <div className="preview" aria-live="polite">
          <h3>On the sheet</h3>
          {draft?.rules.map((rule, index) => (
            <Wording key={index} rule={rule} />
          ))}
          {[error, ...(draft?.remarks ?? [])].map(
            (remark, index) =>
              remark && (
                <p key={index} className="error">
                  <Prose text={sentence(remark)} />
                </p>
              ),
          )}
          {draft && <h3>In the text</h3>}
          {draft && <pre>{draft.source}</pre>}
        </div>
      </div>
      <footer>
        <Action label="Cancel" onPress={closeDialog} />
        <Action label="Add to the mission" isPrimary isDisabled={!isCurrent || !draft?.compiles} onPress={write} />
      </footer>
    </Frame>
  );
}

export function Wording({ rule }: { rule: WordedRule }): ReactNode {
  return (
    <span className="wording">
      <small>{rule.kind}</small>
      <b>{rule.title}</b>
      <span>{rule.wording}</span>
    </span>
  );
}

interface BlanksProps {
  forms: Forms;
  filled: Filled;
  onChange: (filled: Filled) => void;
}

function Blanks({ forms, filled, onChange }: BlanksProps): ReactNode {
  const field = (name: string, blank: Blank): ReactNode => {
    const common = {
      label: blank.label,
      value: filled.words[name] ?? "",
      onChange: (words: string) => onChange({ ...filled, words: { ...filled.words, [name]: words } }),
    };
    switch (blank.input) {
      case "one-of":
      case "list": {
        const setParts = (parts: Filled[]): void => onChange({ ...filled, parts: { ...filled.parts, [name]: parts } });
        return <Parts key={name} forms={forms} blank={blank} parts={filled.parts[name] ?? []} onChange={setParts} />;
      }
      case "choice":
        return <Pick key={name} {...common} choices={blank.choices?.length ? blank.choices : [["", "None yet"]]} />;
      case "number":
        return <Entry key={name} {...common} type="number" />;
      default:
        return <Entry key={name} {...common} placeholder={blank.input === "story" ? "Nothing" : undefined} />;
    }
  };
  return <div className="blanks">{blanksOf(forms, filled.template).map(([name, blank]) => field(name, blank))}</div>;
}

interface PartsProps {
  forms: Forms;
  blank: Blank;
  parts: Filled[];
  onChange: (parts: Filled[]) => void;
}

function Parts({ forms, blank, parts, onChange }: PartsProps): ReactNode {
  return (
    <>
      {parts.map((part, index) => (
        <div key={index} className="part">
          <div className="row">
            <Pick
              label={index === 0 ? blank.label : "And then"}
              value={String(part.template)}
              choices={templatesFor(forms, blank)}
              onChange={(template) => onChange(parts.with(index, started(forms, Number(template))))}
            />
            {blank.input === "list" && (
              <IconAction label="Take this out" icon={X} onPress={() => onChange(parts.toSpliced(index, 1))} />
            )}
          </div>
          <Blanks forms={forms} filled={part} onChange={(changed) => onChange(parts.with(index, changed))} />
        </div>
      ))}
      {blank.input === "list" && (
        <Action label="Add an effect" icon={Plus} onPress={() => onChange([...parts, firstPart(forms, blank)])} />
      )}
    </>
  );
}
