/** The text on one side, and the pane that has been chosen on the other. A narrow screen shows one at a time. */

import type { FileKind } from "holotable";
import { FileText, type LucideIcon, Map as MapIcon, Play, Printer, Scale, ScrollText } from "lucide-react";
import { Component, type ReactNode, useSyncExternalStore } from "react";
import { Tab, TabList, TabPanel, Tabs } from "react-aria-components";
import { BalanceBadge, BalancePane } from "../balance/BalancePane";
import { TextPane } from "../editor/TextPane";
import { MapPane } from "../map/MapPane";
import { PlayPane } from "../play/PlayPane";
import { PrintPane } from "../print/PrintPane";
import { openFileOf, type Pane, showPane, useStudio } from "../project/store";
import { RulesPane } from "../rules/RulesPane";
import { Action, Empty } from "../ui/controls";
import { Overlays } from "../ui/dialogs";
import { Header } from "./Header";
import { Home } from "./Home";

interface PaneEntry {
  id: Pane;
  label: string;
  icon: LucideIcon;
  content: ReactNode;
  /** The kinds of file that it is for, if not all. */
  kinds?: FileKind[];
  badge?: ReactNode;
}

const PANES: PaneEntry[] = [
  { id: "text", label: "Text", icon: FileText, content: <TextPane />, badge: <ProblemBadge /> },
  { id: "map", label: "Map", icon: MapIcon, content: <MapPane />, kinds: ["mission"] },
  { id: "rules", label: "Rules", icon: ScrollText, content: <RulesPane />, kinds: ["mission"] },
  {
    id: "balance",
    label: "Balance",
    icon: Scale,
    content: <BalancePane />,
    kinds: ["mission"],
    badge: <BalanceBadge />,
  },
  { id: "print", label: "Print", icon: Printer, content: <PrintPane />, kinds: ["mission", "campaign"] },
  { id: "play", label: "Play", icon: Play, content: <PlayPane /> },
];

const wideScreen = matchMedia("(min-width: 1100px)");

function onResize(listener: () => void): () => void {
  wideScreen.addEventListener("change", listener);
  return () => wideScreen.removeEventListener("change", listener);
}

function ProblemBadge(): ReactNode {
  const count = useStudio((studio) => studio.analysis?.problems.length ?? 0);
  return count > 0 && <span className="badge warning">{count}</span>;
}

export function App(): ReactNode {
  const isOpen = useStudio((studio) => studio.project !== null);
  const visit = useStudio((studio) => studio.visit);
  return (
    <>
      <Header />
      <Fence key={visit}>{isOpen ? <Workbench /> : <Home />}</Fence>
      <Overlays />
    </>
  );
}

function Workbench(): ReactNode {
  const isWide = useSyncExternalStore(onResize, () => wideScreen.matches);
  const wanted = useStudio((studio) => studio.pane);
  const path = useStudio((studio) => studio.path);
  const kind = useStudio((studio) => openFileOf(studio)?.kind);

  const suits = ({ id, kinds }: PaneEntry): boolean =>
    !(isWide && id === "text") && (!kinds || kinds.some((it) => it === kind));
  const panes = PANES.filter(suits);
  const shown = (panes.find(({ id }) => id === wanted) ?? panes[0])?.id;

  return (
    <main className="workbench" data-pane={shown}>
      {isWide && <TextPane />}
      <Tabs className="panes" selectedKey={shown} onSelectionChange={(key) => showPane(key as Pane)}>
        <TabList aria-label="Panes" className="tabs">
          {panes.map(({ id, label, icon: Icon, badge }) => (
            <Tab key={id} id={id}>
              <Icon aria-hidden /> {label} {badge}
            </Tab>
          ))}
        </TabList>
        {panes.map(({ id, content }) => (
          <TabPanel key={id} id={id} className="pane">
            <Fence key={id === "text" ? "" : path}>{content}</Fence>
          </TabPanel>
        ))}
      </Tabs>
    </main>
  );
}

/** Keeps a fault in one pane from blanking the page, and with it the way to the author's text. */
class Fence extends Component<{ children: ReactNode }, { fault?: string }> {
  override state: { fault?: string } = {};

  static getDerivedStateFromError(fault: unknown): { fault: string } {
    return { fault: String(fault) };
  }

  override render(): ReactNode {
    if (this.state.fault === undefined) {
      return this.props.children;
    }
    return (
      <Empty>
        <p>This part of the studio has failed ({this.state.fault}). Your text is as you left it.</p>
        <Action label="Try again" onPress={() => this.setState({ fault: undefined })} />
      </Empty>
    );
  }
}
