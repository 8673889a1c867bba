/** A mission is drawn, given rules, balanced and printed, without a word of it being typed. */

import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { HOLOTABLE } from "./browser";
import { type Studio, test } from "./studio";

const TILES = [
  ["core-01B", "E11"],
  ["core-38A", "I11"],
  ["core-19A", "M10"],
  ["core-30A", "L16"],
  ["core-23A", "M19"],
  ["core-25A", "R11"],
  ["core-33A", "R8"],
  ["core-18B", "D14"],
  ["core-36A", "T10"],
  ["core-36A", "J19"],
  // This one sticks out past column A, so the whole map moves one to the right.
  ["core-16B", "A11"],
] as const;

async function drawMap(studio: Studio): Promise<void> {
  await studio.press("Zoom out");
  for (const [face, space] of TILES) {
    await studio.lay(face, space);
  }
  await studio.press("Fit the map");

  await studio.tab("Pieces");
  await studio.put("Entrance", "A10");
  await studio.put("Door", "J10", 0.8, 0.5);
  await studio.put("Terminal", "R7");
  await studio.put("Terminal", "O21");
  await studio.put("Green point", "U10");
  await studio.tab("Groups");
  await studio.put("Stormtrooper", "L9");
}

test("a mission goes from an empty table to the printer", async ({ studio, page }, info) => {
  await studio.start("Empty table", "The Ash Archive");
  await drawMap(studio);
  for (const step of ["Give the Rebels an objective", "Give the Empire a way to win"]) {
    await studio.press(step);
    await studio.press("Add to the mission");
  }
  await expect(studio.findings).toHaveText("All is well.");

  await studio.tab("Balance");
  await page.getByLabel("Games", { exact: true }).selectOption("20");
  await expect(page.getByRole("heading", { name: /^The Rebels win (9\d|100)%/ })).toBeVisible();
  const unfair = await studio.text();
  await studio.press("Find changes that make it fair");
  await expect(page.getByText(/^The Rebels then win/).first()).toBeVisible({ timeout: 120_000 });
  await expect(studio.button("Find changes that make it fair")).toHaveCount(0);
  await expect(page.locator(".heat .tint").first()).toBeVisible();
  await expect(studio.button(/^No ending/)).toHaveCount(0);
  await studio.button("Apply").first().click();
  await expect(page.getByText("Before the last edit")).toBeVisible();
  await expect(page.getByText("100 of 100 games")).toBeVisible();
  await expect(page.getByRole("heading", { name: /^The Rebels win [3-6]\d%/ })).toBeVisible();

  const text = await studio.text();
  expect(text).not.toBe(unfair);
  const [mission, sheet] = [info.outputPath("a.mission"), info.outputPath("a.html")];
  writeFileSync(mission, text);
  execFileSync(HOLOTABLE, ["check", "--deny", "warnings", mission]);
  execFileSync(HOLOTABLE, ["sheet", mission, "--paper", "letter", "-o", sheet]);

  await studio.tab("Print");
  await expect(page.frameLocator("iframe").getByRole("heading", { name: "The Ash Archive" })).toBeVisible();
  expect(await studio.downloaded(() => studio.press("Download"))).toEqual(readFileSync(sheet));
});

test("typing and drawing share one undo, and one selection", async ({ studio, page }) => {
  await studio.start("Heist", "Undo");
  const start = await studio.text();
  await studio.append("// typed\n");
  await studio.drawing(() => studio.drag("J1", "K1"));
  await expect(page.locator(".selected-words")).toHaveText("K1");
  expect(await studio.text()).toBe(`${start.replace("crate at J1", "crate at K1")}// typed\n`);

  await studio.drawing(() => page.keyboard.press("Control+z"));
  expect(await studio.text()).toBe(`${start}// typed\n`);
  await studio.press("Undo");
  expect(await studio.text()).toBe(start);

  await studio.editor.press("Control+Home");
  await studio.editor.getByText("panel").first().click();
  await expect(page.getByRole("group", { name: "Selected item" })).toContainText("terminalO6");
});

test("a tile takes along what stands on it, and turns and flips", async ({ studio, page }) => {
  await studio.start("Heist", "Moves");
  await studio.drag("C5", "C11");
  await expect.poll(() => studio.text()).toContain("tile core-01B at B7 as yard\n  tile core-18B at A3 rotate 90");
  await expect(studio.findings).toContainText("line");

  await studio.drawing(() => page.keyboard.press("r"));
  await studio.drawing(() => page.keyboard.press("f"));
  expect(await studio.text()).toMatch(/tile core-01A at \w+ (rotate \d+ )?as yard/);
  await studio.drawing(() => page.keyboard.press("Delete"));
  await expect(studio.button("core-01A, 1 left")).toBeVisible();
});

test("a mistake is found as it is typed, and its fix is one click", async ({ studio, page }) => {
  await studio.start("Heist", "Typo");
  await studio.append('event "Oops" when vault-dor opens { say "Hi" }\n');
  await expect(studio.findings).toContainText("Nothing is called vault-dor");
  await studio.press("Write vault-door");
  await expect(studio.findings).toHaveText("All is well.");

  await studio.append("rule when round 2 ends { close vau");
  await page.keyboard.press("l");
  await page.getByRole("option", { name: /^vault-door/ }).click();
  await page.keyboard.insertText("    }\n");
  await studio.press("Tidy the text");
  await expect(studio.editor).toContainText("{ close vault-door }");

  const name = studio.editor.locator(".cm-line", { hasText: "close" }).getByText("vault-door", { exact: true });
  await name.hover();
  await expect(page.locator(".tip")).toContainText("door vault-door east of O3, O4");
  await name.click();
  await page.keyboard.press("F2");
  await page.getByLabel("New name").fill("hatch");
  await studio.press("Rename everywhere");
  await expect(studio.editor).toContainText("{ close hatch }");
  expect(await studio.text()).not.toContain("vault-door");
});

test("a map can be drawn by keyboard alone", async ({ studio, page }) => {
  await studio.start("Empty table", "Keys");
  const map = page.getByRole("application", { name: "Map" });
  await studio.button("core-19A, 1 left").press("Enter");
  await expect(map).toBeFocused();
  await page.keyboard.press("ArrowUp");
  await studio.drawing(() => page.keyboard.press("Enter"));
  const before = /core-19A at ([A-Z])(\d+)/.exec(await studio.text());

  await studio.drawing(() => page.keyboard.press("Shift+ArrowDown"));
  expect(await studio.text()).toContain(`core-19A at ${before?.[1] ?? ""}${Number(before?.[2]) + 1}`);
  await page.keyboard.press("v");
  await page.keyboard.press("ArrowLeft");
  await expect(page.locator(".sight text")).toHaveCount(36);
});

test("only the boxes that are owned are in the palette", async ({ studio, page }) => {
  await studio.start("Heist", "Boxes");
  await expect(page.getByLabel("Box", { exact: true }).getByRole("option")).toHaveCount(7);
  await studio.press("Boxes that I own…");
  await studio.press("Only the core game");
  await studio.press("Save");
  await expect(page.getByLabel("Box", { exact: true }).getByRole("option")).toHaveText(["Core Game"]);
});

test.describe("on a tablet", () => {
  test.use({ viewport: { width: 820, height: 1100 }, hasTouch: true, isMobile: true });

  test("a finger lays a tile, drags it, and pinches the map", async ({ studio, page }) => {
    await studio.start("Empty table", "Touch");
    await studio.button("core-01A, 1 left").tap();
    const { x, y } = await studio.pixel("M10");
    await studio.drawing(() => page.touchscreen.tap(x, y));

    const session = await page.context().newCDPSession(page);
    const touch = async (...moments: { x: number; y: number }[][]): Promise<void> => {
      for (const [index, touchPoints] of [...moments, []].entries()) {
        const type = index === 0 ? "touchStart" : touchPoints.length > 0 ? "touchMove" : "touchEnd";
        await session.send("Input.dispatchTouchEvent", { type, touchPoints });
      }
    };
    await studio.drawing(async () => touch([{ x, y }], [await studio.pixel("M12")], [await studio.pixel("M13")]));
    expect(await studio.text()).toContain("tile core-01A at J10");

    const width = async (): Promise<number> => (await studio.pixel("N1")).x - (await studio.pixel("M1")).x;
    const before = await width();
    await touch(...[30, 45, 60].map((half) => [-half, half].map((across) => ({ x: x + across, y }))));
    await expect.poll(width).toBeCloseTo(2 * before, 0);

    await studio.tab("Text");
    await expect(studio.editor).toContainText("tile core-01A at J10");
  });
});
