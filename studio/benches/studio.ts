/** Measures the built file in Chromium. `docs/performance.md` has the last results. */

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { chromium, type Page } from "@playwright/test";
import { HOLOTABLE, launchOptions, STUDIO_FILE } from "../tests/browser";
import { Studio } from "../tests/studio";

const MISSION = "Bunker Buster";

function spread(times: number[]): string {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (share: number): string => (sorted[Math.round(share * (sorted.length - 1))] ?? NaN).toFixed(0);
  return `median ${at(0.5)} ms, worst ${at(1)} ms`;
}

async function withStudio<T>(measure: (studio: Studio) => Promise<T>): Promise<T> {
  const browser = await chromium.launch(launchOptions);
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    // The first is for the helper that tsx puts into functions. The second gives the balance one worker.
    await page.addInitScript(
      "window.__name = (it) => it; Object.defineProperty(navigator, 'hardwareConcurrency', { value: 1 })",
    );
    const studio = new Studio(page);
    await studio.load();
    return await measure(studio);
  } finally {
    await browser.close();
  }
}

/** From the start of loading until the core has answered with the starters, in a browser that has just started. */
async function ready({ page }: Studio): Promise<number> {
  await page.waitForFunction(() => document.querySelector(".starter"));
  return page.evaluate(() => performance.now());
}

/** From a key until the frame after the findings have changed. The key breaks a name, and the next mends it. */
async function keyToFindings(page: Page, key: string): Promise<number> {
  const timing = await page.evaluateHandle(() => {
    const start = new Promise<number>((resolve) =>
      addEventListener("keydown", (event) => resolve(event.timeStamp), { once: true, capture: true }),
    );
    const isWell = (): boolean => document.querySelector(".all-well") !== null;
    const wasWell = isWell();
    const end = new Promise<number>((resolve) => {
      const look = (): unknown =>
        isWell() === wasWell ? requestAnimationFrame(look) : setTimeout(() => resolve(performance.now()));
      look();
    });
    return { start, end };
  });
  await page.keyboard.press(key);
  return timing.evaluate(async ({ start, end }) => (await end) - (await start));
}

async function typing(studio: Studio): Promise<string> {
  await studio.press(MISSION);
  await studio.append("\nrule when round 2 ends { increase threat by 1 }");
  await studio.findings.getByText("All is well.").waitFor();

  const times = [];
  for (let count = 0; count < 20; count++) {
    await studio.page.waitForTimeout(150);
    times.push(await keyToFindings(studio.page, count % 2 === 0 ? "]" : "Backspace"));
  }
  return spread(times);
}

/** Drags a tile round the map for three seconds, while the balance is being played. */
async function dragging(studio: Studio): Promise<string> {
  const { page } = studio;
  await studio.press(MISSION);
  await studio.button(/^core-01A,/).hover();
  const { x, y } = await studio.pixel("H8");
  await page.mouse.down();
  await page.mouse.move(x, y);
  await page.locator(".ghost").waitFor();

  const frames = page.evaluate(async () => {
    const times = [await new Promise<number>(requestAnimationFrame)];
    while (performance.now() < (times[0] ?? 0) + 3000) {
      times.push(await new Promise<number>(requestAnimationFrame));
    }
    return times;
  });
  for (const end = Date.now() + 3000; Date.now() < end;) {
    await page.mouse.move(x + 200 * Math.cos(Date.now() / 300), y + 200 * Math.sin(Date.now() / 300));
  }

  const times = await frames;
  const gaps = times.slice(1).map((time, index) => time - (times[index] ?? 0));
  return `${((1000 * gaps.length) / gaps.reduce((sum, gap) => sum + gap)).toFixed(1)} frames a second; a frame: ${spread(gaps)}`;
}

/** The page's games also keep what its heat maps and report need, so the command line is asked for a report too. */
async function playing(studio: Studio, question: "assess" | "simulate", command: string[]): Promise<string> {
  await studio.press(MISSION);
  await studio.tab("Balance");
  await studio.page.getByLabel("Who plays").selectOption(question);
  await studio.page.getByText(/^[\d,]+ of [\d,]+ games/).waitFor();
  const start = performance.now();
  await studio.button("As JSON").waitFor({ timeout: 120_000 });
  const inWorker = performance.now() - start;

  const folder = mkdtempSync(path.join(tmpdir(), "holotable-"));
  const nativeStart = performance.now();
  execFileSync(HOLOTABLE, [...command, "bunker-buster", "--threads", "1", "--report", path.join(folder, "a.html")]);
  const native = performance.now() - nativeStart;
  rmSync(folder, { recursive: true });

  const seconds = (time: number): string => `${(time / 1000).toFixed(1)} s`;
  return `${seconds(inWorker)} against ${seconds(native)}, which is ${(native / inWorker).toFixed(2)} of the speed`;
}

const starts = [];
for (let count = 0; count < 5; count++) {
  starts.push(await withStudio(ready));
}
console.log(`The file: ${(statSync(STUDIO_FILE).size / 1e6).toFixed(2)} MB`);
console.log(`Ready: ${spread(starts)}`);
console.log(`From a key to the findings: ${await withStudio(typing)}`);
console.log(`Dragging a tile: ${await withStudio(dragging)}`);
console.log(`One worker, balance: ${await withStudio((studio) => playing(studio, "assess", ["balance"]))}`);
console.log(
  `One worker, simulate: ${await withStudio((studio) => playing(studio, "simulate", ["simulate", "--games", "1000"]))}`,
);
