/** The balance of the open mission, which is worked out again after each edit. */

import type { BalanceQuestion, ProjectFile, Verdict } from "holotable";
import { create } from "zustand";
import type { Files } from "../core/client";
import { filesOf, isPlayable, openFileOf, useStudio } from "../project/store";
import { recall, remember } from "../storage/preferences";
import { explain } from "../ui/notices";
import { inquire } from "./inquiry";

/** The games wait for a pause in the typing. */
const START_DELAY = 700;

interface Balance {
  isPaused: boolean;
  /** What is asked after each edit. */
  usualQuestion: Exclude<BalanceQuestion, "search">;
  /** The games at each threat level, if not the usual number. */
  games: number | null;
  /** What is being worked out, if anything is. */
  question: BalanceQuestion | null;
  played: number;
  /** It is kept until there is a newer one, so that an edit can be compared with it. */
  verdict: Verdict | null;
  /** The text that the verdict is of. */
  file: ProjectFile | undefined;
  /** The win rate before the last edit. */
  earlier: number | null;
  error: string | null;
}

const NOTHING_KNOWN = { question: null, played: 0, verdict: null, file: undefined, earlier: null, error: null };

export const useBalance = create<Balance>(() => ({
  isPaused: recall("localStorage", "paused") === "true",
  usualQuestion: "assess",
  games: null,
  ...NOTHING_KNOWN,
}));

let running = new AbortController();
let timer: ReturnType<typeof setTimeout> | undefined;
/** The files of the last run that was begun. */
let asked: Files | undefined;

function stop(): void {
  clearTimeout(timer);
  running.abort();
  asked = undefined;
  useBalance.setState({ question: null });
}

export function ask(question: BalanceQuestion): void {
  stop();
  running = new AbortController();
  const { signal } = running;
  const studio = useStudio.getState();
  const file = openFileOf(studio);
  const update = (change: Partial<Balance>): void => {
    if (!signal.aborted) {
      useBalance.setState(change);
    }
  };

  function onVerdict(verdict: Verdict): void {
    const before = useBalance.getState();
    const wasWhole = before.verdict !== null && before.verdict.games[0] === before.verdict.games[1];
    const earlier = before.file !== file && wasWhole ? (before.verdict?.rate?.percent ?? null) : before.earlier;
    // A search plays the same games again first, which would only blur what is known.
    if (question !== "search" || verdict.conclusion || !wasWhole || before.file !== file) {
      update({ verdict, file, earlier });
    }
  }

  asked = filesOf(studio);
  update({ question, played: 0, error: null });
  const request = { path: studio.path, question, games: useBalance.getState().games };
  inquire(request, asked, { signal, onVerdict, onGames: (played) => update({ played }) }).then(
    () => update({ question: null }),
    (why: unknown) => update({ question: null, error: explain(why) }),
  );
}

function askSoon(): void {
  const studio = useStudio.getState();
  const { isPaused, usualQuestion } = useBalance.getState();
  if (!isPaused && asked === undefined && isPlayable(studio)) {
    asked = filesOf(studio);
    timer = setTimeout(() => ask(usualQuestion), START_DELAY);
  }
}

export function configure(change: Partial<Pick<Balance, "isPaused" | "usualQuestion" | "games">>): void {
  stop();
  useBalance.setState("isPaused" in change ? change : { ...change, ...NOTHING_KNOWN });
  remember("localStorage", "paused", String(useBalance.getState().isPaused));
  askSoon();
}

export function startBalancing(): void {
  useStudio.subscribe((studio, before) => {
    const isOtherFile = studio.visit !== before.visit || studio.path !== before.path;
    if (isOtherFile || filesOf(studio) !== filesOf(before)) {
      stop();
    }
    if (isOtherFile) {
      useBalance.setState(NOTHING_KNOWN);
    }
    askSoon();
  });
}
