/** A worker: one copy of the core, which answers one request at a time. */

import start, { Core } from "holotable";
import type { FromWorker, ToWorker } from "./messages";

let core: Promise<Core> | undefined;

async function answer(name: string, request: string): Promise<FromWorker> {
  try {
    const started = await core;
    return started ? { answer: started.answer(name, request) } : { crash: "the core was not started" };
  } catch (thrown) {
    return typeof thrown === "string" ? { refusal: thrown } : { crash: String(thrown) };
  }
}

onmessage = async ({ data }: MessageEvent<ToWorker>) => {
  if ("module" in data) {
    core = start({ module_or_path: data.module }).then(() => new Core());
  } else {
    postMessage(await answer(data.name, data.request));
  }
};
