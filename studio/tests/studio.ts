/** What an author does, in the words of the page. */

import { readFileSync } from "node:fs";
import { expect, type Locator, type Page, test as base } from "@playwright/test";
import { STUDIO_URL } from "./browser";

export class Studio {
  constructor(readonly page: Page) {}

  async load(fragment = ""): Promise<void> {
    await this.page.goto(STUDIO_URL + fragment);
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  async press(name: string | RegExp): Promise<void> {
    await this.button(name).click();
  }

  async tab(name: string): Promise<void> {
    await this.page.getByRole("tab", { name }).click();
  }

  async start(starter: string, title: string): Promise<void> {
    await this.press(new RegExp(`^${starter}`));
    await this.page.getByLabel("Title").fill(title);
    await this.press("Begin");
    await expect(this.page.getByLabel("Project name")).toHaveValue(title);
  }

  async open(...files: { name: string; text: string | Buffer }[]): Promise<void> {
    const chooser = this.page.waitForEvent("filechooser");
    // The button moves down when the starters arrive.
    await this.button(/^Empty table/).waitFor();
    await this.press("Open files…");
    await (await chooser).setFiles(files.map(({ name, text }) => ({ name, mimeType: "", buffer: Buffer.from(text) })));
  }

  async downloaded(action: () => Promise<void>): Promise<Buffer> {
    const download = this.page.waitForEvent("download");
    await action();
    return readFileSync(await (await download).path());
  }

  async share(entry: string): Promise<void> {
    await this.press("Save and share");
    await this.page.getByRole("menuitem", { name: entry }).click();
  }

  /** The whole text of the open file. The editor draws only the lines in view. */
  async text(): Promise<string> {
    return (await this.downloaded(() => this.page.keyboard.press("Control+s"))).toString();
  }

  get editor(): Locator {
    return this.page.getByLabel("Text of the file");
  }

  get findings(): Locator {
    return this.page.getByRole("region", { name: "Findings" });
  }

  async append(text: string): Promise<void> {
    await this.editor.focus();
    await this.page.keyboard.press("Control+End");
    await this.page.keyboard.insertText(text);
  }

  /** The pixel of a space such as `C3`, or of a point so far across and down in it. */
  async pixel(space: string, across = 0.45, down = 0.45): Promise<{ x: number; y: number }> {
    const point = { x: space.charCodeAt(0) - 65 + across, y: Number(space.slice(1)) - 1 + down };
    return this.page.locator(".spaces").evaluate((spaces: SVGGElement, { x, y }) => {
      const pixel = new DOMPoint(x * 40, y * 40).matrixTransform(spaces.getScreenCTM() ?? undefined);
      return { x: pixel.x, y: pixel.y };
    }, point);
  }

  async click(space: string, across?: number, down?: number): Promise<void> {
    const { x, y } = await this.pixel(space, across, down);
    await this.page.mouse.click(x, y);
  }

  /** Drags from a space, or from something in the palette. */
  async drag(from: string | Locator, to: string): Promise<void> {
    if (typeof from === "string") {
      const { x, y } = await this.pixel(from);
      await this.page.mouse.move(x, y);
    } else {
      await from.hover();
    }
    const { x, y } = await this.pixel(to);
    await this.page.mouse.down();
    await this.page.mouse.move(x, y, { steps: 6 });
    await this.page.mouse.up();
  }

  /** Does something on the map, and waits until the map shows it. */
  async drawing(gesture: () => Promise<void>): Promise<void> {
    const drawn = (): Promise<string> =>
      this.page.locator(".spaces > .picture, [data-item]").evaluateAll((all) => all.map((it) => it.innerHTML).join());
    const before = await drawn();
    await gesture();
    await expect.poll(async () => (await drawn()) === before).toBe(false);
  }

  async lay(face: string, space: string): Promise<void> {
    await this.drawing(() => this.drag(this.button(new RegExp(`^${face},`)), space));
  }

  async put(piece: string, space: string, across?: number, down?: number): Promise<void> {
    await this.press(piece);
    await this.drawing(() => this.click(space, across, down));
  }
}

/** Each test starts on the home page, and fails if the page throws or asks for anything but itself. */
export const test = base.extend<{ studio: Studio }>({
  studio: async ({ page, context }, use) => {
    const faults: string[] = [];
    context.on("weberror", (error) => faults.push(error.error().stack ?? error.error().message));
    context.on("request", (request) => {
      if (!/^(blob|data):|holotable\.html$/.test(request.url().split("#")[0] ?? "")) {
        faults.push(`asked for ${request.url()}`);
      }
    });

    const studio = new Studio(page);
    await studio.load();
    await use(studio);
    expect(faults).toEqual([]);
  },
});
