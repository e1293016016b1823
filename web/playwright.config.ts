import { defineConfig } from "@playwright/test";
import { chromiumPath } from "./tools/paths";

export default defineConfig({
  testDir: "tests",
  outputDir: "../target/web/test-results",
  reporter: "list",
  fullyParallel: true,
  workers: 2,
  forbidOnly: true,
  // Generous, since no test is about speed.
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: {
    launchOptions: { executablePath: chromiumPath() },
    viewport: { width: 1100, height: 700 },
    locale: "en-GB",
    contextOptions: { reducedMotion: "reduce" },
    actionTimeout: 30_000,
  },
});
