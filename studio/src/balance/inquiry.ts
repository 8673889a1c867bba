/** Gets a question about the balance answered: one worker asks it, and one for each core plays its games. */

import type { InquiryRequest, Verdict, WorkOrder } from "holotable";
import { CoreWorker, type Files } from "../core/client";

/** A share takes about this long. Longer ones waste less, and shorter ones stop sooner after an edit. */
const SHARE_MILLISECONDS = 400;
const FIRST_SHARE = 4;

const inquirer = new CoreWorker(120);
const players = Array.from({ length: Math.max(1, navigator.hardwareConcurrency) }, () => new CoreWorker(120));
let lastRun: Promise<unknown> = Promise.resolve();

export interface Listener {
  signal: AbortSignal;
  onVerdict: (verdict: Verdict) => void;
  onGames: (played: number) => void;
}

/** Runs once the run before it has stopped, which it must have been told to. */
export function inquire(request: InquiryRequest, files: Files, listener: Listener): Promise<void> {
  const run = lastRun.then(() => (listener.signal.aborted ? undefined : new Run(request, files, listener).finish()));
  lastRun = run.catch(() => undefined);
  return run;
}

class Run {
  private shareSize = FIRST_SHARE;
  private played = 0;
  private hasFailed = false;

  constructor(
    private readonly request: InquiryRequest,
    private readonly files: Files,
    private readonly listener: Listener,
  ) {}

  async finish(): Promise<void> {
    let { order } = await inquirer.ask("inquire", this.request, this.files);
    while (order && !this.listener.signal.aborted) {
      order = await this.carryOut(order);
    }
  }

  /** Has all of an order's games played, and returns the next order. */
  private async carryOut({ work, games }: WorkOrder): Promise<WorkOrder | null> {
    let claimed = 0;
    const deliveries: Promise<WorkOrder | null>[] = [];

    const keepPlaying = async (player: CoreWorker): Promise<void> => {
      while (claimed < games && !this.listener.signal.aborted && !this.hasFailed) {
        const from = claimed;
        const to = Math.min(games, from + Math.min(this.shareSize, Math.ceil(games / players.length)));
        claimed = to;

        const start = performance.now();
        const share = await player.ask("play_share", { path: this.request.path, work, from, to }, this.files);
        const fitting = Math.round(((to - from) * SHARE_MILLISECONDS) / (performance.now() - start));
        this.shareSize = Math.max(1, Math.min(fitting, 3 * this.shareSize));
        deliveries.push(this.deliver(share, to - from));
      }
    };

    const stopOthers = (why: unknown): never => {
      this.hasFailed = true;
      throw why;
    };
    // Every worker is waited for even after a failure, so that no share of this run reaches the next.
    const playing = players.map((player) => keepPlaying(player).catch(stopOthers));
    await Promise.allSettled(playing);
    await Promise.allSettled(deliveries);
    await Promise.all(playing);
    return (await Promise.all(deliveries)).at(-1) ?? null;
  }

  private async deliver(share: string, games: number): Promise<WorkOrder | null> {
    if (this.listener.signal.aborted) {
      return null;
    }
    const { order, verdict } = await inquirer.ask("deliver", share);
    this.played += games;
    this.listener.onGames(this.played);
    if (verdict) {
      this.listener.onVerdict(verdict);
    }
    return order;
  }
}
