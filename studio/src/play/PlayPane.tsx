/** The table: a game, a replay, or the ways to begin one. */

import type { Who } from "holotable";
import { Play, Route, Trash2 } from "lucide-react";
import { type ReactNode, useCallback, useState } from "react";
import { useAnswer } from "../core/useAnswer";
import { useStock } from "../map/Palette";
import { filesOf, openFileOf, useStudio } from "../project/store";
import { NotYet, useHasErrors } from "../shell/NotYet";
import { deleteGame, gamesOf } from "../storage/database";
import { Action, Check, Empty, Entry, IconAction, Pick } from "../ui/controls";
import { confirmDeletion } from "../ui/dialogs";
import { attempt } from "../ui/notices";
import { loadGame, newGame, useTable, watch } from "./game";
import { GameView } from "./GameView";
import { ReplayView } from "./ReplayView";

const PLAYERS: [Who, string][] = [
  ["human", "A person"],
  ["bot", "The bot"],
  ["expert", "The expert, who is slower"],
  ["random", "Random play"],
];
const LEVELS = ["2", "3", "4", "5", "6"].map((level): [string, string] => [level, level]);

function randomSeed(): number {
  return Math.floor(Math.random() * 1e6);
}

/** A seed as it was typed, made to fit what the core takes. */
function seedOf(typed: string): number {
  return typed === "" ? randomSeed() : Math.min(Math.abs(Math.trunc(Number(typed))), 2 ** 32 - 1);
}

export function PlayPane(): ReactNode {
  const { view, replay, waiting } = useTable();
  const isMission = useStudio((studio) => openFileOf(studio)?.kind === "mission");
  const hasErrors = useHasErrors();

  if (replay) {
    return <ReplayView replay={replay} />;
  }
  if (view) {
    return <GameView view={view} />;
  }
  if (waiting) {
    return <Empty>{waiting}</Empty>;
  }
  return (
    <div className="lobby">
      {isMission && hasErrors && <NotYet what="played" />}
      {isMission && !hasErrors && <NewGameForm />}
      {isMission && !hasErrors && <WatchForm />}
      <SavedGames />
    </div>
  );
}

function NewGameForm(): ReactNode {
  const path = useStudio((studio) => studio.path);
  const isSkirmish = useStudio((studio) => studio.analysis?.is_skirmish);
  const lists = useStudio(filesOf).filter((file) => file.kind === "army");
  const allHeroes = useStock()?.heroes ?? [];

  const [rebels, setRebels] = useState<Who>("human");
  const [imperial, setImperial] = useState<Who>("bot");
  const [heroes, setHeroes] = useState<string[]>([]);
  const [[first, second], setArmies] = useState(["", ""]);
  const [level, setLevel] = useState("");
  const [seed, setSeed] = useState("");
  const [author, setAuthor] = useState(false);

  const armyChoices: [string, string][] = [
    ["", "The shipped army"],
    ...lists.map((list): [string, string] => [list.path, list.path]),
  ];
  const start = (): void => {
    const armies: [string | null, string | null] = [first || null, second || null];
    attempt(
      newGame({
        path,
        seed: seedOf(seed),
        rebels,
        imperial,
        heroes,
        threat_level: Number(level) || null,
        armies,
        author,
      }),
    );
  };

  return (
    <section className="card" aria-label="New game">
      <h2>Play it</h2>
      <div className="blanks">
        <Pick label={isSkirmish ? "First army" : "Rebels"} value={rebels} choices={PLAYERS} onChange={setRebels} />
        <Pick label={isSkirmish ? "Second army" : "Empire"} value={imperial} choices={PLAYERS} onChange={setImperial} />
        {isSkirmish && (
          <Pick label="First list" value={first} choices={armyChoices} onChange={(list) => setArmies([list, second])} />
        )}
        {isSkirmish && (
          <Pick
            label="Second list"
            value={second}
            choices={armyChoices}
            onChange={(list) => setArmies([first, list])}
          />
        )}
        {!isSkirmish && (
          <Pick
            label="Threat level"
            value={level}
            choices={[["", "The mission’s own"], ...LEVELS]}
            onChange={setLevel}
          />
        )}
        <Entry label="Seed" type="number" placeholder="A new one each time" value={seed} onChange={setSeed} />
      </div>
      {!isSkirmish && (
        <details>
          <summary>Heroes: {heroes.join(", ") || "the usual four"}</summary>
          <div className="columns">
            {allHeroes.map((hero) => (
              <Check
                key={hero}
                label={hero}
                value={heroes.includes(hero)}
                isDisabled={heroes.length === 4 && !heroes.includes(hero)}
                onChange={(isIn) => setHeroes(isIn ? [...heroes, hero] : heroes.filter((other) => other !== hero))}
              />
            ))}
          </div>
        </details>
      )}
      <div className="row">
        <Action label="Start the game" icon={Play} isPrimary isDisabled={heroes.length === 1} onPress={start} />
        <Check label="Author mode" hint="Shows the secrets, and runs effects" value={author} onChange={setAuthor} />
      </div>
    </section>
  );
}

function WatchForm(): ReactNode {
  const isSkirmish = useStudio((studio) => studio.analysis?.is_skirmish);
  const [seed, setSeed] = useState("1");
  const [level, setLevel] = useState("");
  const parties = LEVELS.map(([value]): [string, string] => [value, `A varied party at level ${value}`]);

  return (
    <section className="card" aria-label="Watch">
      <h2>Watch it</h2>
      <div className="blanks">
        <Entry label="Seed of a simulated game" type="number" value={seed} onChange={setSeed} />
        {!isSkirmish && (
          <Pick
            label="Played by"
            value={level}
            choices={[["", "The usual four heroes"], ...parties]}
            onChange={setLevel}
          />
        )}
      </div>
      <div className="row">
        <Action
          label="Watch the bots"
          icon={Play}
          onPress={() => attempt(watch({ seed: seedOf(seed), level: Number(level) || null }))}
        />
        {!isSkirmish && <Action label="Show a way to win" icon={Route} onPress={() => attempt(watch(null))} />}
      </div>
    </section>
  );
}

function SavedGames(): ReactNode {
  const project = useStudio((studio) => studio.project?.id ?? "");
  const [deleted, setDeleted] = useState<string[]>([]);
  const stored = useAnswer(useCallback(() => gamesOf(project), [project])).value ?? [];
  const games = stored.filter(({ id }) => !deleted.includes(id));
  const remove = (id: string): void => attempt(deleteGame(id).then(() => setDeleted([...deleted, id])));

  return (
    games.length > 0 && (
      <section className="card" aria-label="Saved games">
        <h2>Saved games</h2>
        {games.map((game) => (
          <div key={game.id} className="row">
            <span className="grow">
              {game.caption} <small>{new Date(game.saved).toLocaleString()}</small>
            </span>
            <Action label="Go on" onPress={() => attempt(loadGame(game.save, game))} />
            <IconAction
              label="Delete the game"
              icon={Trash2}
              onPress={() => confirmDeletion("this game", () => remove(game.id))}
            />
          </div>
        ))}
      </section>
    )
  );
}
