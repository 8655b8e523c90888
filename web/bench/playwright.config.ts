import { defineConfig } from "@playwright/test";
import tests, { DESKTOP, launchOptions, PHONE } from "../playwright.config.ts";

export default defineConfig({
  ...tests,
  testDir: ".",
  testMatch: "*.bench.ts",
  outputDir: "../test-results",
  workers: 1,
  timeout: 600_000,
  use: {
    ...tests.use,
    // A frame is drawn as soon as it is ready, so that waiting for the display is not counted.
    launchOptions: {
      ...launchOptions,
      args: [...launchOptions.args, "--disable-frame-rate-limit"],
    },
  },
  projects: [
    { name: "desktop", use: DESKTOP },
    { name: "phone", use: PHONE, testMatch: "paint.bench.ts" },
  ],
});
