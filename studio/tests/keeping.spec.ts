/** Nothing is lost to a reload, a closed tab, a second tab, full storage or a crash in the core. */

import { readFileSync } from "node:fs";
import path from "node:path";
import { expect, type Page } from "@playwright/test";
import fc from "fast-check";
import { read } from "../src/storage/format";
import { Studio, test } from "./studio";

const FIRST_VERSION = JSON.parse(
  readFileSync(path.join(import.meta.dirname, "fixtures", "project-1.json"), "utf8"),
) as {
  files: { path: string; content: string }[];
};

async function newTab(studio: Studio): Promise<Studio> {
  const other = new Studio(await studio.page.context().newPage());
  await other.load();
  return other;
}

async function kept({ page }: Studio): Promise<void> {
  await expect(page.getByText("Kept in this browser", { exact: true })).toBeVisible();
}

/** Makes the database refuse every write, or take them again. */
async function fillStorage(page: Page, isFull: boolean): Promise<void> {
  await page.evaluate((refuses) => {
    const store = IDBObjectStore.prototype as { put: unknown; realPut?: unknown };
    store.realPut ??= store.put;
    const refuse = (): never => {
      throw new DOMException("full", "QuotaExceededError");
    };
    store.put = refuses ? refuse : store.realPut;
  }, isFull);
}

async function store(page: Page, record: unknown): Promise<void> {
  await expect(page.getByRole("button", { name: /^Empty table/ })).toBeVisible();
  await page.evaluate(async (value) => {
    const opening = indexedDB.open("holotable");
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const writing = opening.result.transaction("projects", "readwrite");
    writing.objectStore("projects").put(value);
    await new Promise((resolve) => (writing.oncomplete = resolve));
  }, record);
  await page.reload();
}

test("the last key before a reload is kept", async ({ studio, page }) => {
  await studio.start("Heist", "Reload");
  await studio.append("// last words");
  await page.reload();
  await expect(studio.editor).toBeVisible();
  expect(await studio.text()).toMatch(/\/\/ last words$/);
});

test("the last key before a tab closes is kept, though the database never got it", async ({ studio, page }) => {
  await studio.start("Heist", "Closed");
  await kept(studio);
  await fillStorage(page, true);
  await studio.append("// last words");
  page.on("dialog", (dialog) => void dialog.accept());
  await Promise.all([page.waitForEvent("close"), page.close({ runBeforeUnload: true })]);

  const other = await newTab(studio);
  await other.press(/^Closed/);
  await expect(other.editor).toBeVisible();
  expect(await other.text()).toMatch(/\/\/ last words$/);
});

test("a second tab follows the first, and changes in both at once are both kept", async ({ studio, page }) => {
  await studio.start("Empty table", "Twice");
  await kept(studio);
  const other = await newTab(studio);
  await other.press(/^Twice/);
  await studio.append("// from the first\n");
  await expect(other.editor).toContainText("from the first");

  await fillStorage(page, true);
  await studio.append("// only here\n");
  await other.append("// only there\n");
  await kept(other);
  await fillStorage(page, false);
  await expect(page.getByLabel("Project name")).toHaveValue("Twice (copy)");
  await kept(studio);

  await Promise.all([page.reload(), other.page.reload()]);
  await expect(studio.editor).toContainText("only here");
  await expect(other.editor).toContainText("only there");
});

test("full storage is told of, and the work is still there", async ({ studio, page }) => {
  await studio.start("Empty table", "Full");
  await fillStorage(page, true);
  await studio.append("// precious");
  await expect(page.getByRole("alert")).toContainText("storage is full");

  await studio.press("All projects");
  await studio.press(/^Full/);
  await expect(studio.editor).toContainText("precious");
  const zip = await studio.downloaded(() => studio.press("Download the project"));

  await fillStorage(page, false);
  await kept(studio);
  await studio.press("All projects");
  await studio.open({ name: "full.zip", text: zip });
  await expect(studio.editor).toContainText("precious");
});

test("a crash in the core costs nothing, and the next key has a new one", async ({ studio, page }) => {
  await studio.start("Heist", "Crash");
  await expect(studio.findings).toHaveText("All is well.");
  await studio.tab("Balance");
  await studio.press("Pause");

  // The core reads each request with `encodeInto`, so a trap there is a trap in the middle of a call.
  for (const worker of page.workers()) {
    const trap = (): void => {
      TextEncoder.prototype.encodeInto = () => {
        throw new WebAssembly.RuntimeError("unreachable");
      };
    };
    await worker.evaluate(trap);
  }
  await studio.append("// à\n");
  await expect(studio.findings).toContainText("Holotable itself failed");
  await studio.append("// b\n");
  await expect(studio.findings).toHaveText("All is well.");
  expect(await studio.text()).toMatch(/\/\/ à\n\/\/ b\n$/);
});

test("a stored project of version 1 opens whole", async ({ studio, page }) => {
  await store(page, FIRST_VERSION);
  await studio.press(/^Old Project/);
  await expect(studio.findings).toHaveText("All is well.");

  for (const file of FIRST_VERSION.files) {
    await page.getByLabel("File", { exact: true }).selectOption(file.path);
    const bytes = await studio.downloaded(() => studio.share("Download this file"));
    expect(bytes.toString(file.path.endsWith(".gif") ? "base64" : "utf8")).toBe(file.content);
  }
});

test("a project from a newer studio is left as it is, and can be taken away", async ({ studio, page }) => {
  const newer = { ...FIRST_VERSION, version: 99 };
  await store(page, newer);
  await expect(page.getByText("A newer studio stored this project")).toBeVisible();
  expect(JSON.parse((await studio.downloaded(() => studio.press("Download it as it is"))).toString())).toEqual(newer);
});

test("any record is either read whole or refused in words", () => {
  const keys = fc.constantFrom(...Object.keys(FIRST_VERSION));
  const file = fc.dictionary(fc.constantFrom("path", "kind", "content"), fc.oneof(fc.anything(), fc.constant("toml")));
  const changes = fc.dictionary(keys, fc.oneof(fc.anything(), fc.array(file)), { maxKeys: 2 });
  const records = fc.oneof(
    fc.anything(),
    changes.map((change) => ({ ...FIRST_VERSION, ...change })),
  );

  const isSound = (record: unknown): boolean => {
    const project = read(record);
    if (typeof project === "string") {
      return project.endsWith(".");
    }
    const isWhole = project.files.length === (record as typeof FIRST_VERSION).files.length;
    return (
      isWhole && project.files.every(({ path, content }) => typeof path === "string" && typeof content === "string")
    );
  };
  fc.assert(fc.property(records, isSound), { seed: 1, numRuns: Number(process.env["HOLOTABLE_RUNS"] ?? 5000) });
});
