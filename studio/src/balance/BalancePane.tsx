/** Who wins, why, where it happens, and what to change. */

import type { Bar, Conclusion, SuggestedEdit, Verdict } from "holotable";
import { Download, FileText, Pause, Play, Scale } from "lucide-react";
import { type ReactNode, useState } from "react";
import { applyEdits } from "../editor/editor";
import { Canvas } from "../map/Canvas";
import { CELL, cornersOf } from "../map/geometry";
import { Picture } from "../map/layers";
import { isGround } from "../map/selection";
import { watch } from "../play/game";
import { openFileOf, useStudio } from "../project/store";
import { NotYet, useHasErrors } from "../shell/NotYet";
import { Action, Empty, Pick, Prose } from "../ui/controls";
import { Frame } from "../ui/dialogs";
import { download, stemOf } from "../ui/download";
import { attempt, showDialog } from "../ui/notices";
import { ask, configure, useBalance } from "./store";

const GAMES: [string, string][] = [
  ["", "The usual number of games"],
  ["20", "20 games a level"],
  ["100", "100 games a level"],
  ["1000", "1,000 games a level"],
];

/** The win rate in a few characters, for the pane's tab. */
export function BalanceBadge(): ReactNode {
  const rate = useBalance((balance) => balance.verdict?.rate);
  const isOld = useStudio(openFileOf) !== useBalance((balance) => balance.file);
  return rate && <span className={isOld ? "badge old" : "badge"}>{Math.round(rate.percent)}%</span>;
}

export function BalancePane(): ReactNode {
  const { verdict, file, isPaused, error } = useBalance();
  const isOld = useStudio(openFileOf) !== file;
  if (useHasErrors()) {
    return <NotYet what="balanced" />;
  }

  return (
    <div className="balance-pane">
      <Controls />
      {error && <p className="error pad">{error}</p>}
      {!verdict && <Empty>{isPaused ? "The games are paused." : "The bots are sitting down…"}</Empty>}
      {verdict && (
        <div className={isOld ? "findings old" : "findings"}>
          <div className="reasons">
            <Headline verdict={verdict} />
            <Advice verdict={verdict} isOld={isOld} />
            {verdict.paragraphs.map((text, index) => (
              <p key={index}>
                <Prose text={text} />
              </p>
            ))}
            {verdict.bars.map((bar) => (
              <RateBar key={bar.label} {...bar} />
            ))}
            {verdict.examples.length > 0 && <h3>Watch a game</h3>}
            <div className="row">
              {verdict.examples.map(([caption, game]) => (
                <Action
                  key={caption}
                  label={caption}
                  icon={Play}
                  isDisabled={isOld}
                  onPress={() => attempt(watch(game))}
                />
              ))}
            </div>
            {verdict.conclusion && <Reports conclusion={verdict.conclusion} />}
          </div>
          <Heat verdict={verdict} />
        </div>
      )}
    </div>
  );
}

function Controls(): ReactNode {
  const { isPaused, usualQuestion, games, question, played } = useBalance();
  const isSkirmish = useStudio((studio) => studio.analysis?.is_skirmish);
  const doing = question === "search" ? "Trying changes" : "Playing";

  return (
    <div className="bar">
      {!isSkirmish && (
        <Pick
          label="Who plays"
          isBare
          value={usualQuestion}
          choices={[
            ["assess", "Varied parties"],
            ["simulate", "The usual four heroes"],
          ]}
          onChange={(value) => configure({ usualQuestion: value })}
        />
      )}
      <Pick
        label="Games"
        isBare
        value={String(games ?? "")}
        choices={GAMES}
        onChange={(value) => configure({ games: Number(value) || null })}
      />
      <span className="grow faint">
        {question && <span className="working">{`${doing}: ${played.toLocaleString("en")} games`}</span>}
      </span>
      <Action
        label={isPaused ? "Resume" : "Pause"}
        icon={isPaused ? Play : Pause}
        onPress={() => configure({ isPaused: !isPaused })}
      />
    </div>
  );
}

function Headline({ verdict: { rate, games } }: { verdict: Verdict }): ReactNode {
  const earlier = useBalance((balance) => balance.earlier);
  const isSkirmish = useStudio((studio) => studio.analysis?.is_skirmish);
  if (!rate) {
    return null;
  }

  return (
    <header>
      <h2>
        {isSkirmish ? "The first army wins" : "The Rebels win"} {Math.round(rate.percent)}%
      </h2>
      <p className="faint">
        {games[0].toLocaleString("en")} of {games[1].toLocaleString("en")} games
        {earlier !== null && `. Before the last edit: ${Math.round(earlier)}%`}. The green band is fair.
      </p>
      <RateBar label="All games" percent={rate.percent} interval={[rate.low, rate.high]} />
    </header>
  );
}

function RateBar({ label, percent, interval }: Bar): ReactNode {
  const [low, high] = interval ?? [percent, percent];
  return (
    <div className="rate">
      <span>{label}</span>
      <div className="track">
        <div className="interval" style={{ left: `${low}%`, width: `${high - low}%` }} />
        <div className="needle" style={{ left: `${percent}%` }} />
      </div>
      <b>{Math.round(percent)}%</b>
    </div>
  );
}

function Advice({ verdict, isOld }: { verdict: Verdict; isOld: boolean }): ReactNode {
  const { question, file } = useBalance();
  const apply = ({ edits }: SuggestedEdit): void => applyEdits(file, edits, edits[0]?.from);

  return (
    <>
      {verdict.can_search && (
        <Action
          label="Find changes that make it fair"
          icon={Scale}
          isPrimary
          isDisabled={isOld || question === "search"}
          onPress={() => ask("search")}
        />
      )}
      {verdict.conclusion?.suggestions.map((suggestion, index) => (
        <div key={index} className="card suggestion">
          <div className="grow">
            <Prose text={suggestion.effect} />
            {suggestion.diff.map((line, number) => (
              <pre key={number} className={line.startsWith("+") ? "added" : "removed"}>
                {line}
              </pre>
            ))}
          </div>
          <Action label="Apply" isDisabled={isOld} onPress={() => apply(suggestion)} />
        </div>
      ))}
    </>
  );
}

function Reports({ conclusion: { page, json, caveat } }: { conclusion: Conclusion }): ReactNode {
  const stem = stemOf(useStudio((studio) => studio.path));
  const show = (): void =>
    showDialog(
      <Frame title="The whole report" isWide>
        <iframe className="report" title="Report" sandbox="" srcDoc={page} />
        <footer>
          <Action label="Download" icon={Download} onPress={() => download(`${stem}-report.html`, page)} />
        </footer>
      </Frame>,
    );

  return (
    <footer>
      <p className="faint">{caveat}</p>
      <div className="row">
        <Action label="The whole report" icon={FileText} onPress={show} />
        <Action label="As JSON" icon={Download} onPress={() => download(`${stem}-report.json`, json)} />
      </div>
    </footer>
  );
}

function Heat({ verdict: { heat } }: { verdict: Verdict }): ReactNode {
  const scene = useStudio((studio) => studio.analysis?.scene);
  const [chosen, setChosen] = useState("0");
  const layer = heat[Number(chosen)];
  if (!scene || !layer) {
    return null;
  }

  return (
    <div className="heat">
      <div className="bar">
        <Pick
          label="Heat map"
          isBare
          value={chosen}
          choices={heat.map(({ title }, index) => [String(index), title])}
          onChange={setChosen}
        />
        <span className="faint">{layer.scale}</span>
      </div>
      <Canvas label="Heat map" corners={cornersOf(scene.items.filter(isGround).flatMap((item) => item.spaces))}>
        <Picture svg={scene.picture} />
        {layer.tints.map(([{ x, y }, colour, opacity]) => (
          <rect
            key={`${x},${y}`}
            className="tint"
            x={x * CELL}
            y={y * CELL}
            width={CELL}
            height={CELL}
            fill={colour}
            opacity={0.8 * opacity}
          />
        ))}
      </Canvas>
    </div>
  );
}
