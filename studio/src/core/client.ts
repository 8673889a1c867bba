/** The page's end of a worker. The core never runs on the page itself, so it can neither freeze it nor take it down. */

import startBrotli, { decompress } from "brotli-dec-wasm/web";
import type { ProjectFile, Requests } from "holotable";
import { fromBase64 } from "./bytes";
import type { FromWorker, ToWorker } from "./messages";

/** The build puts the text of `worker.ts` here. */
declare const WORKER_SOURCE: string;
/** And the WebAssembly that unpacks the core, in base 64. */
declare const BROTLI_DECODER: string;

/** The core has said no, in words for the author. */
export class Refusal extends Error {}
/** The core has crashed or hung. Its worker is replaced. */
export class Crash extends Error {}
/** The answer is no longer wanted. */
export class Stopped extends Error {}

export type Files = readonly ProjectFile[];

let compiled: Promise<WebAssembly.Module> | undefined;
let workerUrl: string | undefined;

/** The core is compiled once, and every worker is given the result. */
export function compiledCore(): Promise<WebAssembly.Module> {
  compiled ??= (async () => {
    // Not every browser unpacks Brotli by itself.
    await startBrotli({ module_or_path: fromBase64(BROTLI_DECODER) });
    const core = decompress(fromBase64(document.getElementById("core")?.textContent ?? ""));
    return WebAssembly.compile(core as Uint8Array<ArrayBuffer>);
  })();
  return compiled;
}

export class CoreWorker {
  private worker: Worker | undefined;
  /** The files that the worker has been told of. */
  private known = new Map<string, ProjectFile>();
  private queue: Promise<unknown> = Promise.resolve();
  private abandon: ((why: Error) => void) | undefined;

  /** A request that takes more than `patience` seconds counts as a crash. */
  constructor(private readonly patience: number) {}

  /** Asks once the requests before it are answered. `files` is the project that the request is about. */
  ask<Name extends keyof Requests>(name: Name, request: Requests[Name][0], files?: Files): Promise<Requests[Name][1]> {
    const answer = this.queue.then(async () => {
      await this.start();
      if (files) {
        await this.tell(files);
      }
      return JSON.parse(await this.send(name, request)) as Requests[Name][1];
    });
    this.queue = answer.catch(() => undefined);
    return answer;
  }

  /** Gives up on the request in progress, if there is one. */
  interrupt(): void {
    this.abandon?.(new Stopped());
  }

  close(): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.known.clear();
  }

  private async start(): Promise<void> {
    if (!this.worker) {
      const module = await compiledCore();
      workerUrl ??= URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
      this.worker = new Worker(workerUrl);
      this.worker.postMessage({ module } satisfies ToWorker);
    }
  }

  private async tell(files: Files): Promise<void> {
    const now = new Map(files.map((file) => [file.path, file]));
    const changed = files.filter((file) => this.known.get(file.path) !== file);
    const removed = [...this.known.keys()].filter((path) => !now.has(path));
    if (changed.length + removed.length > 0) {
      await this.send("update", { changed, removed });
      this.known = now;
    }
  }

  private send(name: string, request: unknown): Promise<string> {
    return new Promise((resolve, reject) => {
      const { worker } = this;
      const finish = (): void => {
        clearTimeout(watchdog);
        this.abandon = undefined;
      };
      const abandon = (why: Error): void => {
        finish();
        this.close();
        reject(why);
      };
      const watchdog = setTimeout(
        () => abandon(new Crash(`no answer in ${this.patience} seconds`)),
        this.patience * 1000,
      );
      if (!worker) {
        abandon(new Stopped());
        return;
      }

      this.abandon = abandon;
      worker.onerror = (event) => abandon(new Crash(event.message));
      worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
        finish();
        if ("answer" in data) {
          resolve(data.answer);
        } else if ("refusal" in data) {
          reject(new Refusal(data.refusal));
        } else {
          abandon(new Crash(data.crash));
        }
      };
      worker.postMessage({ name, request: JSON.stringify(request) } satisfies ToWorker);
    });
  }
}

/** For all that must keep up with typing and dragging. */
export const editorCore = new CoreWorker(30);

/** Asks a worker of its own, so that nothing that is busy or broken is in the way. */
export async function askOnce<Name extends keyof Requests>(
  name: Name,
  request: Requests[Name][0],
  files?: Files,
): Promise<Requests[Name][1]> {
  const worker = new CoreWorker(120);
  try {
    return await worker.ask(name, request, files);
  } finally {
    worker.close();
  }
}
