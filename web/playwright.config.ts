import { execFileSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const PORT = Number(process.env.PORT ?? 4317);
const chromium =
  process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();

export const PHONE = {
  viewport: { width: 360, height: 700 },
  deviceScaleFactor: 2,
  hasTouch: true,
  isMobile: true,
};
export const DESKTOP = { viewport: { width: 1280, height: 800 } };

export const launchOptions = {
  executablePath: chromium,
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking"],
};

export default defineConfig({
  testDir: "tests",
  fullyParallel: true,
  workers: 2,
  timeout: 90_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  // The app is served under a path, as on a host that has other things on it.
  use: { baseURL: `http://localhost:${PORT}/some/path/`, launchOptions, serviceWorkers: "block" },
  projects: [
    { name: "phone", use: PHONE, grepInvert: /@desktop/ },
    { name: "desktop", use: DESKTOP, grepInvert: /@phone/ },
  ],
  webServer: {
    command: `npx vite preview --base /some/path/ --port ${PORT} --strictPort`,
    cwd: import.meta.dirname,
    port: PORT,
  },
});
