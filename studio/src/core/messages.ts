/** What passes between the page and a worker. */

export type ToWorker = { module: WebAssembly.Module } | { name: string; request: string };

export type FromWorker = { answer: string } | { refusal: string } | { crash: string };
