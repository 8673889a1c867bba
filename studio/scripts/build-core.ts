/** Builds the Rust core for WebAssembly, and writes it with its JavaScript and its types to `generated/`. */

import { execFileSync, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import path from "node:path";

const TARGET = "wasm32-unknown-unknown";
/** The deepest nesting that a mission may have needs more than the usual 1 MiB. */
const STACK_BYTES = 8 << 20;

/** For a trial, `release` builds in half the time. */
const profile = process.env["HOLOTABLE_PROFILE"] ?? "dist";

const studio = path.resolve(import.meta.dirname, "..");
const root = path.dirname(studio);
const buildFolder = path.resolve(root, process.env["CARGO_TARGET_DIR"] ?? "target", "wasm");
const environment: NodeJS.ProcessEnv = {
  ...process.env,
  CARGO_TARGET_DIR: buildFolder,
  CARGO_BUILD_BUILD_DIR: buildFolder,
};

function run(command: string, ...words: string[]): void {
  execFileSync(command, words, { cwd: root, env: environment, stdio: "inherit" });
}

function hasTarget(): boolean {
  const answer = spawnSync("rustc", ["--print", "target-libdir", "--target", TARGET], { encoding: "utf8" });
  return answer.status === 0 && existsSync(answer.stdout.trim());
}

/** Where rustup cannot add the target, conda-forge has a toolchain with it. */
function addTarget(): void {
  if (spawnSync("rustup", ["target", "add", TARGET], { stdio: "inherit" }).status === 0) {
    return;
  }

  const toolchain = `${buildFolder}-toolchain`;
  if (!existsSync(path.join(toolchain, "lib", "rustlib", TARGET))) {
    run("micromamba", "create", "-y", "-p", toolchain, "-c", "conda-forge", "rust=1.96.0", `rust-std-${TARGET}=1.96.0`);
  }
  environment["PATH"] = [path.join(toolchain, "bin"), process.env["PATH"]].join(path.delimiter);
}

if (!hasTarget()) {
  addTarget();
}

run(
  "cargo",
  ...["rustc", "--locked", "--profile", profile, "--lib", "--crate-type", "cdylib", "--target", TARGET],
  ...["--no-default-features", "--features", "studio"],
  ...["--", "-D", "warnings", "-C", `link-arg=-zstack-size=${STACK_BYTES}`],
);
run(
  "cargo",
  ...["run", "--locked", "--manifest-path", path.join(studio, "bindgen", "Cargo.toml"), "--"],
  path.join(buildFolder, TARGET, profile, "holotable.wasm"),
  path.join(studio, "generated"),
);
