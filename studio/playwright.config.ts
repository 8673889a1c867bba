import { defineConfig } from "@playwright/test";
import { launchOptions } from "./tests/browser";

export default defineConfig({
  testDir: "tests",
  timeout: 180_000,
  expect: { timeout: 20_000 },
  // The page itself uses every core.
  workers: 1,
  reporter: "list",
  use: { launchOptions, viewport: { width: 1440, height: 900 }, actionTimeout: 30_000 },
});
