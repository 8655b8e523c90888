import { defineConfig } from "@playwright/test";
import tests, { DESKTOP, PHONE } from "../playwright.config.ts";

export default defineConfig({
  ...tests,
  testDir: ".",
  testMatch: "*.bench.ts",
  outputDir: "../test-results",
  workers: 1,
  timeout: 600_000,
  projects: [
    { name: "desktop", use: DESKTOP },
    { name: "phone", use: PHONE, testMatch: "paint.bench.ts" },
  ],
});
