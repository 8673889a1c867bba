/** Where the built file is, and the Chromium that opens it. `CHROMIUM` names one that is not on the path. */

import { existsSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";

export const ROOT = path.resolve(import.meta.dirname, "..", "..");
export const STUDIO_FILE = path.join(ROOT, "studio", "dist", "holotable.html");
export const STUDIO_URL = pathToFileURL(STUDIO_FILE).href;
/** The command line, from `cargo build --release` unless `HOLOTABLE` names another. */
export const HOLOTABLE =
  process.env["HOLOTABLE"] ?? path.resolve(ROOT, process.env["CARGO_TARGET_DIR"] ?? "target", "release", "holotable");

const folders = (process.env["PATH"] ?? "").split(path.delimiter);
const onPath = folders.flatMap((folder) => ["chromium", "google-chrome"].map((name) => path.join(folder, name)));

export const launchOptions = { executablePath: process.env["CHROMIUM"] ?? onPath.find((file) => existsSync(file)) };
