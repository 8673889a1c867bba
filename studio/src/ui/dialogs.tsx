/** The frame of a dialog, and the dialogs that are used all over. */

import { X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button, Dialog, Heading, Modal, ModalOverlay } from "react-aria-components";
import { Action, Entry, IconAction, Prose } from "./controls";
import { closeDialog, dismiss, explain, showDialog, useNotices } from "./notices";

export function Frame(props: { title: string; isWide?: boolean; children: ReactNode }): ReactNode {
  return (
    <ModalOverlay className="backdrop" isOpen onOpenChange={closeDialog}>
      <Modal className={props.isWide ? "modal wide" : "modal"}>
        <Dialog>
          <header>
            <Heading slot="title">{props.title}</Heading>
            <Button className="button icon" aria-label="Close" onPress={closeDialog}>
              <X aria-hidden />
            </Button>
          </header>
          {props.children}
        </Dialog>
      </Modal>
    </ModalOverlay>
  );
}

interface QuestionProps {
  title: string;
  label: string;
  start: string;
  verb: string;
  /** If it fails, the dialog stays open and says why. */
  onAnswer: (answer: string) => Promise<void> | void;
}

function Question({ title, label, start, verb, onAnswer }: QuestionProps): ReactNode {
  const [answer, setAnswer] = useState(start);
  const [error, setError] = useState("");

  async function submit(): Promise<void> {
    const shown = useNotices.getState().dialog;
    try {
      await onAnswer(answer.trim());
      if (useNotices.getState().dialog === shown) {
        closeDialog();
      }
    } catch (why) {
      setError(explain(why));
    }
  }

  return (
    <Frame title={title}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          void submit();
        }}
      >
        <Entry label={label} value={answer} onChange={setAnswer} autoFocus />
        <p className="error" role="alert">
          <Prose text={error} />
        </p>
        <footer>
          <Button className="button primary" type="submit" isDisabled={answer.trim() === ""}>
            {verb}
          </Button>
        </footer>
      </form>
    </Frame>
  );
}

export function askFor(question: QuestionProps): void {
  showDialog(<Question {...question} />);
}

export function confirmDeletion(name: string, onDelete: () => void): void {
  const remove = (): void => {
    closeDialog();
    onDelete();
  };
  showDialog(
    <Frame title={`Delete ${name}?`}>
      <p>This cannot be undone.</p>
      <footer>
        <Action label="Keep it" onPress={closeDialog} />
        <Action label="Delete" isPrimary onPress={remove} />
      </footer>
    </Frame>,
  );
}

export function showText(title: string, text: string): void {
  showDialog(
    <Frame title={title} isWide>
      <pre tabIndex={0}>{text}</pre>
    </Frame>,
  );
}

export function showLists(title: string, lists: readonly { heading: string; lines: string[] }[]): void {
  showDialog(
    <Frame title={title} isWide>
      {lists.map(({ heading, lines }, index) => (
        <section key={index}>
          <h3>{heading}</h3>
          <ul>
            {lines.map((line, number) => (
              <li key={number}>
                <Prose text={line} />
              </li>
            ))}
          </ul>
        </section>
      ))}
    </Frame>,
  );
}

export function Overlays(): ReactNode {
  const { notices, dialog } = useNotices();
  return (
    <>
      {dialog}
      <div className="notices" role="status" data-react-aria-top-layer>
        {notices.map(({ id, text }) => (
          <div key={id} className="notice">
            <span>
              <Prose text={text} />
            </span>
            <IconAction label="Dismiss" icon={X} onPress={() => dismiss(id)} />
          </div>
        ))}
      </div>
    </>
  );
}
