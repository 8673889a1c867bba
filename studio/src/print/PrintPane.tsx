/** The sheet or the booklet, as it would be printed. It follows the text. */

import { Download, Printer } from "lucide-react";
import { type ReactNode, useCallback, useRef, useState } from "react";
import { CoreWorker } from "../core/client";
import { useAnswer } from "../core/useAnswer";
import { filesOf, openFileOf, useStudio } from "../project/store";
import { NotYet, useHasErrors } from "../shell/NotYet";
import { Action, Check, Empty, Pick, Prose } from "../ui/controls";
import { download, stemOf } from "../ui/download";

const printer = new CoreWorker(120);
const PAPERS: [string, string][] = [
  ["a4", "A4"],
  ["letter", "Letter"],
];
const READERS: [string, string][] = [
  ["imperial", "For the Imperial player"],
  ["rebels", "For the Rebels"],
];

export function PrintPane(): ReactNode {
  const path = useStudio((studio) => studio.path);
  const name = useStudio((studio) => studio.project?.name ?? "");
  const isMission = useStudio((studio) => openFileOf(studio)?.kind === "mission");
  const files = useStudio(filesOf);
  const hasErrors = useHasErrors();

  const [reader, setReader] = useState("imperial");
  const [paper, setPaper] = useState(/-(US|CA|MX)$/.test(navigator.language) ? "letter" : "a4");
  const [withCards, setWithCards] = useState(false);
  const [isBooklet, setIsBooklet] = useState(false);
  const frame = useRef<HTMLIFrameElement>(null);

  const ask = useCallback(() => {
    const options = { for_rebels: reader === "rebels", on_letter: paper === "letter", with_cards: withCards };
    return printer.ask("print", { path, booklet: isBooklet ? name : null, ...options }, files);
  }, [path, name, files, reader, paper, withCards, isBooklet]);
  const { value: page, error, isCurrent } = useAnswer(ask, 200);
  if (hasErrors) {
    return <NotYet what="printed" />;
  }

  const fileName = `${isBooklet ? "booklet" : stemOf(path)}${reader === "rebels" ? "-rebels" : ""}.html`;
  const isReady = isCurrent && page !== undefined;
  return (
    <div className="print-pane">
      <div className="bar">
        <Pick label="Reader" isBare value={reader} choices={READERS} onChange={setReader} />
        <Pick label="Paper" isBare value={paper} choices={PAPERS} onChange={setPaper} />
        {isMission && !isBooklet && <Check label="Mission card" value={withCards} onChange={setWithCards} />}
        {isMission && files.filter((file) => file.kind === "mission").length > 1 && (
          <Check label="All missions" value={isBooklet} onChange={setIsBooklet} />
        )}
        <span className="grow" />
        <Action label="Download" icon={Download} isDisabled={!isReady} onPress={() => download(fileName, page ?? "")} />
        <Action
          label="Print, or save a PDF"
          icon={Printer}
          isPrimary
          isDisabled={!isReady}
          onPress={() => frame.current?.contentWindow?.print()}
        />
      </div>
      {error && (
        <Empty>
          <Prose text={error} />
        </Empty>
      )}
      {page && <Preview page={page} frame={frame} />}
    </div>
  );
}

/** The frame may run no script. It is of the page's own origin only so that the page can print and scroll it. */
function Preview({ page, frame }: { page: string; frame: React.RefObject<HTMLIFrameElement | null> }): ReactNode {
  const scrolled = useRef(0);

  function onLoad(): void {
    const view = frame.current?.contentWindow;
    view?.scrollTo(0, scrolled.current);
    view?.addEventListener("scroll", () => (scrolled.current = view.scrollY));

    // A link in the contents would be read from the studio's address, and leave the booklet.
    for (const link of view?.document.links ?? []) {
      link.addEventListener("click", (event) => {
        event.preventDefault();
        view?.document.getElementById(link.getAttribute("href")?.slice(1) ?? "")?.scrollIntoView();
      });
    }
  }

  return <iframe ref={frame} title="Sheet" sandbox="allow-same-origin allow-modals" srcDoc={page} onLoad={onLoad} />;
}
