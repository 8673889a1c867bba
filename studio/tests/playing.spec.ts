import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { HOLOTABLE } from "./browser";
import { type Studio, test } from "./studio";

const DUEL = `mission "Duel"
map {
  grid """
    ........
    ........
    """
  entrance at A1, A2
  neutral token ambush at H2 concealed
}
setup { initial "Royal Guard" at G1 as guard }
ending "Won" when guard is defeated { rebels win }
ending "Lost" when round 3 ends { imperial wins }
`;

async function startDuel(studio: Studio, empire: string): Promise<void> {
  await studio.open({ name: "duel.mission", text: DUEL });
  await studio.tab("Play");
  await studio.page.getByLabel("Empire").selectOption(empire);
  await studio.page.getByLabel("Seed", { exact: true }).fill("3");
  await studio.page.getByText("Heroes:").click();
  await studio.page.getByLabel("Jyn Odan").check();
  await studio.page.getByLabel("Fenn Signis").check();
  await studio.press("Start the game");
}

test("a game is played by clicking, taken back, kept, and read by the command line", async ({ studio, page }, info) => {
  await startDuel(studio, "bot");
  await studio.press("Jyn Odan at A1");
  await expect(page.locator(".reach text").first()).toBeVisible();

  await studio.click("D1");
  await expect(page.getByRole("log")).toContainText("D1");
  await studio.press("Take back");
  await expect(page.getByRole("log")).not.toContainText("D1");
  await studio.press("Hint");
  await expect(page.getByText(/^Hint: /)).toBeVisible();

  await studio.click("D1");
  await expect(page.getByRole("log")).toContainText("D1");
  await studio.click("G1");
  await expect(page.getByRole("region", { name: "Odds" })).toContainText("distance 3");
  await studio.click("G1");
  await expect(page.getByRole("list", { name: "The last roll" }).getByRole("listitem")).toHaveCount(3);
  const log = await page.getByRole("log").innerText();

  const save = info.outputPath("duel.holosave");
  writeFileSync(save, await studio.downloaded(() => studio.press("Download the game")));
  const bots = ["--rebels", "bot", "--plain", "--no-save"];
  expect(execFileSync(HOLOTABLE, ["play", save, ...bots], { encoding: "utf8" })).toContain("Ending:");

  await page.reload();
  await studio.press("Go on");
  await expect(page.getByRole("log")).toHaveText(log, { useInnerText: true });
});

test("author mode shows the secrets and runs effects", async ({ studio, page }) => {
  await startDuel(studio, "bot");
  await expect(studio.button("Jyn Odan at A1")).toBeVisible();
  await expect(page.locator(".table")).not.toContainText("ambush");

  await page.getByLabel("Author mode").click();
  await studio.press("Secrets");
  await expect(page.getByRole("dialog")).toContainText("ambush");
  await studio.press("Close");
  await page.getByLabel("Command").fill("do defeat guard");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { name: /"Won". The Rebels win/ })).toBeVisible();
});

test("two people hand the seat over", async ({ studio, page }) => {
  await startDuel(studio, "human");
  await studio.press("Jyn Odan at A1");
  await studio.press(/^End/);
  // Jyn is asked about Quick Draw before the Empire has anything to decide.
  await studio.press("No");
  await expect(page.locator(".option")).toHaveCount(0);
  await studio.press("Take the seat");
  await expect(page.getByRole("region", { name: "Decision" })).toContainText("Royal Guard");
});

test("the route from solve can be stepped through, both ways", async ({ studio, page }) => {
  await studio.open({ name: "duel.mission", text: DUEL });
  await studio.tab("Play");
  await studio.press("Show a way to win");
  await expect(page.getByText("A way for the Rebels to win.")).toBeVisible();

  const guard = page.locator('[data-figure^="Royal Guard"]');
  await page.getByRole("slider", { name: "Step" }).press("End");
  await expect(guard).toHaveCount(0);
  await studio.press("Step back");
  await expect(guard).toHaveCount(1);
});
