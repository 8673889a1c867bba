/** The studio and the command line are one core, built twice. Here they are held to the same answers. */

import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect } from "@playwright/test";
import { HOLOTABLE, ROOT } from "./browser";
import { type Studio, test } from "./studio";

const folder = path.join(ROOT, "missions");
const missions = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".mission"));

function commandLine(...words: string[]): unknown {
  return JSON.parse(spawnSync(HOLOTABLE, [...words, "--format", "json"], { encoding: "utf8" }).stdout);
}

async function expectSameFindings(studio: Studio, file: string): Promise<number> {
  const { findings } = commandLine("check", file) as { findings: { name: string; line: number; message: string }[] };
  const plain = (text: string): string => text.replaceAll("`", "").toLowerCase().replace(/\.$/, "");
  const shown = (): Promise<string[][]> =>
    studio.findings
      .getByRole("listitem")
      .evaluateAll((items: HTMLElement[]) =>
        items.map(({ dataset, firstChild }) => [
          dataset["finding"] ?? "",
          dataset["line"] ?? "",
          (firstChild as Element).querySelector("span")?.textContent ?? "",
        ]),
      );

  await expect(studio.findings).toHaveAttribute("aria-busy", "false");
  await expect
    .poll(async () => (await shown()).map((parts) => parts.map(plain)))
    .toEqual(findings.map(({ name, line, message }) => [name, String(line), plain(message)]));
  return findings.length;
}

async function report(studio: Studio): Promise<unknown> {
  await expect(studio.button("As JSON")).toBeVisible({ timeout: 120_000 });
  return JSON.parse((await studio.downloaded(() => studio.press("As JSON"))).toString());
}

test("there are shipped missions", () => {
  expect(missions.length).toBeGreaterThanOrEqual(15);
});

for (const name of missions) {
  test(`${name} has the same findings and seeded results`, async ({ studio, page }, info) => {
    const file = path.join(folder, name);
    const text = readFileSync(file, "utf8");
    await studio.open({ name: path.basename(name), text });
    await studio.tab("Balance");
    await page.getByLabel("Games", { exact: true }).selectOption("20");
    await expectSameFindings(studio, file);

    if (!/^kind skirmish/m.test(text)) {
      expect(await report(studio)).toEqual(commandLine("balance", file, "--games", "20"));
      await page.getByLabel("Who plays").selectOption("simulate");
    }
    expect(await report(studio)).toEqual(commandLine("simulate", file, "--games", "20"));

    // A shipped mission has no finding, so it is given some.
    const mistakes =
      'flag idle\nevent "Never" when round 99 ends if idle { say "No." }\nevent "Waiting" { say "No." }\n';
    writeFileSync(info.outputPath("a.mission"), text + mistakes);
    await studio.append(mistakes);
    expect(await studio.text()).toBe(text + mistakes);
    expect(await expectSameFindings(studio, info.outputPath("a.mission"))).toBeGreaterThan(0);
  });
}
