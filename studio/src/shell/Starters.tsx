/** What a new file can start from. */

import { Bomb, Crosshair, Gem, HeartHandshake, Layers, LayoutGrid, type LucideIcon, Route, Shield } from "lucide-react";
import type { StarterCard } from "holotable";
import type { ReactNode } from "react";
import { Button } from "react-aria-components";
import { editorCore } from "../core/client";
import { useAnswer } from "../core/useAnswer";
import { Action } from "../ui/controls";
import { askFor } from "../ui/dialogs";
import { attempt, closeDialog } from "../ui/notices";

const ICONS: Record<string, LucideIcon> = {
  sabotage: Bomb,
  hunt: Crosshair,
  heist: Gem,
  rescue: HeartHandshake,
  siege: Shield,
  campaign: Route,
  pack: Layers,
};

function askForStarters(): Promise<StarterCard[]> {
  return editorCore.ask("starters", null);
}

export function Starters({ start }: { start: (key: string, title: string) => Promise<void> }): ReactNode {
  const { value: cards = [], error } = useAnswer(askForStarters);
  const begin = ({ key, title }: StarterCard): void =>
    askFor({ title, label: "Title", start: "", verb: "Begin", onAnswer: (answer) => start(key, answer) });
  const copy = ({ key, title }: StarterCard): void => {
    closeDialog();
    attempt(start(key, title));
  };

  return (
    <>
      {error && <p className="error">{error}</p>}
      <div className="starters">
        {cards.map((card) => {
          const Icon = ICONS[card.key] ?? LayoutGrid;
          return (
            card.summary && (
              <Button key={card.key} className="card starter" onPress={() => begin(card)}>
                <Icon aria-hidden />
                <b>{card.title}</b>
                <span>{card.summary}</span>
              </Button>
            )
          );
        })}
      </div>
      <h3>Or a copy of an example</h3>
      <div className="row">
        {cards.map((card) => !card.summary && <Action key={card.key} label={card.title} onPress={() => copy(card)} />)}
      </div>
    </>
  );
}
