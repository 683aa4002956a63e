import AxeBuilder from "@axe-core/playwright";
import { test as base, expect, type Page } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";

export const ROOT = resolve(import.meta.dirname, "../..");
const TALLOW = process.env.TALLOW ?? join(ROOT, "target/debug/tallow");

/** A test's own folder, in which it runs the `tallow` command. */
export class Folder {
  constructor(readonly path: string) {
    mkdirSync(path, { recursive: true });
  }

  /** Throws unless the command succeeds. */
  run(args: string[], input = ""): string {
    const env = { ...process.env, HOME: this.path, XDG_DATA_HOME: this.path };
    return execFileSync(TALLOW, args, {
      cwd: this.path,
      env,
      input,
      encoding: "utf8",
      stdio: "pipe",
    });
  }

  write(name: string, content: string | Uint8Array): string {
    const path = join(this.path, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
    return path;
  }

  read(name: string): string {
    return readFileSync(join(this.path, name), "utf8");
  }

  address(name: string): string {
    return pathToFileURL(join(this.path, name)).href;
  }

  /** Exports a pack, and gives the page's address. */
  export(pack: string, ...options: string[]): string {
    this.run(["export", pack, "-o", "game.html", ...options]);
    return this.address("game.html");
  }

  /** The same for a pack's text. */
  exportText(text: string, ...options: string[]): string {
    return this.export(this.write("game.toml", text), ...options);
  }
}

/** Every test also fails on an error in the page, and on a request for anything but the page. */
export const test = base.extend<{ folder: Folder }>({
  folder: async ({ context }, use, { outputDir }) => {
    const problems: string[] = [];
    context.on("weberror", (error) => problems.push(String(error.error())));
    context.on("request", (request) => {
      if (!/^(blob:|data:|file:.*\.html$)/.test(request.url())) problems.push(request.url());
    });
    await use(new Folder(outputDir));
    expect(problems).toEqual([]);
  },
});

export async function ready(page: Page): Promise<void> {
  await page.locator(".player[data-ready=true]").waitFor();
}

export async function open(page: Page, address: string): Promise<void> {
  await page.goto(address);
  await ready(page);
}

export async function type(page: Page, ...lines: string[]): Promise<void> {
  for (const line of lines) {
    await page.locator(".command input").fill(line);
    await page.keyboard.press("Enter");
    await ready(page);
  }
}

export async function press(page: Page, name: string | RegExp): Promise<void> {
  await page.getByRole("button", { name, exact: true }).click();
}

/** Presses a button, and saves what it downloads. Gives the name that the page chose. */
export async function downloadBy(page: Page, button: string, path: string): Promise<string> {
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  await file.saveAs(path);
  return file.suggestedFilename();
}

/** Timers then run only when the test moves the clock. */
export async function stopClock(page: Page): Promise<void> {
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
}

export async function expectAccessible(page: Page): Promise<void> {
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  expect(violations.map(({ id, nodes }) => [id, nodes[0]?.html, nodes[0]?.failureSummary])).toEqual(
    [],
  );
}

export const COTTAGE = `
[pack]
format = 1
title = "The Cottage"
start = "porch"

[rooms]
porch = { text = "A mat lies here.", exits.north = "hall" }
hall = { text = "It is warm.", exits.east = "kitchen" }
kitchen.text = "A kettle sings."

[items]
lantern = { at = "porch", text = "It is dented." }
mat = { at = "porch", scenery = true, instead.search.say = "A key!" }
trapdoor = { at = "porch", scenery = true }
cake = { at = "kitchen", after.take.do = "end fed" }

[endings]
fed = { outcome = "win", text = "Delicious." }
`;
