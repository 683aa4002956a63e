import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "tests",
  fullyParallel: true,
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  reporter: "line",
  use: { launchOptions: { executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" } },
  projects: [
    { name: "desktop", grepInvert: /@phone/, use: { viewport: { width: 1280, height: 800 } } },
    {
      // A test runs at both sizes if it is tagged @both.
      name: "phone",
      grep: /@phone|@both/,
      use: { viewport: { width: 360, height: 700 }, isMobile: true, hasTouch: true },
    },
  ],
});
