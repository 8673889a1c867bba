/** Puts the application, its worker and the core into one HTML file, which may load nothing else. */

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { brotliCompressSync, constants } from "node:zlib";
import { buildSync, type BuildOptions } from "esbuild";

const studio = path.resolve(import.meta.dirname, "..");

function bundle(entry: string, options: BuildOptions = {}): string {
  const { outputFiles } = buildSync({
    absWorkingDir: studio,
    entryPoints: [entry],
    bundle: true,
    minify: true,
    target: ["chrome111", "firefox121", "safari17"],
    logOverride: { "empty-import-meta": "silent" },
    ...options,
    write: false,
  });
  return outputFiles.map((file) => file.text).join("");
}

/** Brotli makes the core a quarter smaller than gzip does. That takes a while, so the result is kept. */
function packedCore(): Buffer {
  const core = path.join(studio, "generated", "holotable_bg.wasm");
  const packed = `${core}.br`;
  if (!existsSync(packed) || statSync(packed).mtimeMs < statSync(core).mtimeMs) {
    const params = { [constants.BROTLI_PARAM_QUALITY]: 10, [constants.BROTLI_PARAM_LGWIN]: 24 };
    writeFileSync(packed, brotliCompressSync(readFileSync(core), { params }));
  }
  return readFileSync(packed);
}

const worker = bundle("src/core/worker.ts");
const decoder = readFileSync(new URL(import.meta.resolve("brotli-dec-wasm/web/bg.wasm")), "base64");
const define = {
  WORKER_SOURCE: JSON.stringify(worker),
  BROTLI_DECODER: JSON.stringify(decoder),
  "process.env.NODE_ENV": '"production"',
};
// esbuild escapes `</script`. An HTML comment's opening would also change how the script is read.
const script = bundle("src/main.tsx", { define }).replaceAll("<!--", "\\x3C!--");
const core = packedCore();

// Only this one script may run, so a stranger's text could run none even if it did become markup.
const policy = [
  "default-src 'none'",
  `script-src 'sha256-${createHash("sha256").update(script).digest("base64")}' 'wasm-unsafe-eval'`,
  "worker-src blob:",
  "style-src 'unsafe-inline'",
  "img-src data:",
  "base-uri 'none'",
  "form-action 'none'",
];

const parts: Record<string, string> = {
  POLICY: policy.join("; "),
  STYLE: bundle("src/styles/main.css"),
  CORE: core.toString("base64"),
  SCRIPT: script,
};
const template = readFileSync(path.join(studio, "src", "page.html"), "utf8");
const page = template.replace(/%([A-Z]+)%/g, (_, name: string) => parts[name] ?? "");

mkdirSync(path.join(studio, "dist"), { recursive: true });
writeFileSync(path.join(studio, "dist", "holotable.html"), page);
console.log(`Wrote dist/holotable.html: ${(Buffer.byteLength(page) / 1e6).toFixed(2)} MB`);
