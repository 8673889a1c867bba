/** Files and links, in and out. What comes from a stranger replaces nothing and runs nothing. */

import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect } from "@playwright/test";
import { HOLOTABLE, ROOT, STUDIO_FILE } from "./browser";
import { test } from "./studio";

function fixture(...parts: string[]): { name: string; text: Buffer } {
  return { name: parts.at(-1) ?? "", text: readFileSync(path.join(ROOT, ...parts)) };
}

test("a link opens as a new project, beside the one that is open", async ({ studio, page }) => {
  await studio.start("Heist", "Mine");
  await studio.share("Share a link");
  const link = await page.getByLabel("Link", { exact: true }).inputValue();
  expect(link).toMatch(/^holotable\.html#holo1=[\w-]+$/);
  await studio.press("Close");
  const sent = await studio.text();

  await studio.append("// since then\n");
  await studio.load(link.slice(link.indexOf("#")));
  await expect.poll(() => studio.text()).toBe(sent);
  await studio.press("All projects");
  await expect(studio.button(/^Mine/)).toHaveCount(2);

  await studio.press("Open a link…");
  await page.getByLabel("Link", { exact: true }).fill(link.slice(0, 200));
  await studio.press("Open");
  await expect(page.getByRole("alert")).toContainText("cut short");
});

test("a stranger's words stay words in every pane", async ({ studio, page }) => {
  const attack = "</script></title></text><img src=x onerror=alert(1)><script>alert(1)</script>";
  const text = `mission "${attack}"
map {
  grid "......"
  entrance at A1
}
card "${attack}" { health 3 }
setup { initial "${attack}" at F1 }
briefing "${attack}"
ending "${attack}" when all imperials are defeated { rebels win }
ending "Late" when round 3 ends { imperial wins }
`;
  const alerts: string[] = [];
  page.on("dialog", (dialog) => alerts.push(dialog.message()));
  await studio.open({ name: "<img src=x>.mission", text });

  for (const pane of ["Map", "Rules", "Balance", "Print", "Play"]) {
    await studio.tab(pane);
    if (pane === "Play") {
      await studio.press("Watch the bots");
    }
    const shown = pane === "Print" ? page.frameLocator("iframe").locator("body") : page.locator(".pane");
    await expect(shown).toContainText("<img src=x onerror=alert(1)>");
    await expect(shown.locator("img[src=x], script")).toHaveCount(0);
  }

  // Markup that did get in could still run nothing.
  await page.evaluate(() => {
    document.body.insertAdjacentHTML("beforeend", '<button id="planted" onclick="document.title = 1"></button>');
    document.getElementById("planted")?.click();
  });
  await expect(page).toHaveTitle("Holotable Studio");
  expect(alerts).toEqual([]);
});

test("a campaign's bundle opens with its pack and pictures, and goes back to the command line", async ({
  studio,
  page,
}, info) => {
  await studio.open(fixture("tests", "fixtures", "campaign-1.holo"));
  const files = page.getByLabel("File", { exact: true });
  await expect(studio.findings).toHaveText("All is well.");
  await files.selectOption("campaign-1.campaign");
  await expect(page.frameLocator("iframe").getByRole("heading", { name: "Contents" })).toBeVisible();

  const bundle = info.outputPath("again.holo");
  writeFileSync(bundle, await studio.downloaded(() => studio.share("Download a bundle")));
  expect(execFileSync(HOLOTABLE, ["check", bundle], { encoding: "utf8" })).toContain("all is well");
});

test("a mission of Imperial Commander 2 is imported as the command line would", async ({ studio, page }, info) => {
  const [source, imported] = [path.join(ROOT, "fuzz", "seeds", "ic2", "small.json"), info.outputPath("a.mission")];
  execFileSync(HOLOTABLE, ["import", source, "-o", imported]);

  await studio.open({ name: "small.json", text: readFileSync(source) });
  await expect(page.getByRole("dialog")).toContainText("carried over");
  await studio.press("Close");
  expect(await studio.text()).toBe(readFileSync(imported, "utf8"));
});

test("an export for Imperial Commander 2 is the command line's, with its summary", async ({ studio, page }, info) => {
  const exported = info.outputPath("a.json");
  execFileSync(HOLOTABLE, ["export", "shell-game", "-o", exported]);

  await studio.open(fixture("missions", "shell-game.mission"));
  const downloaded = await studio.downloaded(() => studio.share("Export to Imperial Commander 2"));
  expect(downloaded.toString()).toBe(readFileSync(exported, "utf8"));
  await expect(page.getByRole("dialog")).toContainText("The players press a button when");
});

test("an added file never replaces one of its name, and one past the limit is named", async ({ studio, page }) => {
  await studio.start("Heist", "Same");
  const own = await studio.text();
  const chooser = page.waitForEvent("filechooser");
  await studio.press("Files");
  await page.getByRole("menuitem", { name: "Add files" }).click();
  await (
    await chooser
  ).setFiles([
    { name: "SAME.mission", mimeType: "", buffer: Buffer.from('mission "Other"\n') },
    { name: "huge.mission", mimeType: "", buffer: Buffer.alloc(5 << 20, " ") },
  ]);

  await expect(page.getByRole("dialog")).toContainText("huge.mission: the file is larger than the limit of 4 MiB");
  await studio.press("Close");
  await expect(page.getByLabel("File", { exact: true })).toHaveValue("SAME-2.mission");
  await page.getByLabel("File", { exact: true }).selectOption("same.mission");
  expect(await studio.text()).toBe(own);
});

test("the deepest nesting that the limits allow does not crash the core", async ({ studio }) => {
  await studio.start("Heist", "Deep");
  await studio.append(
    `rule when round 1 ends {\n${"if round > 0 {\n".repeat(62)}increase threat by 1\n${"}\n".repeat(63)}`,
  );
  await studio.append(`rule when round 1 ends { increase threat by ${"(".repeat(62)}nothing${")".repeat(62)} }\n`);
  await expect(studio.findings).toContainText("Nothing is called nothing");
  await studio.append("(".repeat(100));
  await expect(studio.findings).toContainText("nested more than 64 deep");
});

test("it works from a web host too, and its links then lead there", async ({ studio, page }) => {
  const address = "http://localhost/studio/holotable.html";
  await page.route(address, (route) => route.fulfill({ path: STUDIO_FILE }));
  await page.goto(address);
  await studio.start("Hunt", "Hosted");
  await expect(studio.findings).toHaveText("All is well.");
  await studio.share("Share a link");
  await expect(page.getByLabel("Link", { exact: true })).toHaveValue(new RegExp(`^${address}#holo1=`));
});
