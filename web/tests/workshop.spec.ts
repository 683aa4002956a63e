import { expect, type Page } from "@playwright/test";
import { unzipSync } from "fflate";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import {
  COTTAGE,
  downloadBy,
  expectAccessible,
  type Folder,
  open,
  press,
  ready,
  test,
  type,
} from "./support";

async function openWorkshop(page: Page, folder: Folder): Promise<void> {
  folder.run(["workshop", "-o", "workshop.html"]);
  await page.goto(folder.address("workshop.html"));
}

/** Replaces all the text of the file that is shown. */
async function write(page: Page, text: string): Promise<void> {
  await page.locator(".cm-content").click();
  await page.keyboard.press("Control+a");
  await page.keyboard.insertText(text);
}

const [problems, verdicts] = [".problems", ".verdicts"];

test("the tutorial leads from the empty page to a published game", async ({ page, folder }) => {
  await openWorkshop(page, folder);
  await expect(page.locator(problems)).toContainText("The page is empty");
  const add = page.getByRole("button", { name: "Add this to my game" });
  await add.nth(0).click();
  await ready(page);
  await type(page, "take the key", "north");
  await add.nth(1).click();
  await add.nth(2).click();
  await expect(page.locator(verdicts)).toContainText("Yes, in 8 commands, and in no fewer");
  await expect(page.locator(verdicts)).toContainText(/Dead ends\s*None/);
  // The game has kept its place.
  await type(page, "light oven");
  await expect(page.getByRole("log")).toContainText("It catches with a thump.");

  await add.nth(3).click();
  await page.locator(verdicts).getByRole("button", { name: "eat flour" }).click();
  await expect(page.getByRole("log")).toContainText("You eat the lot");
  await expectAccessible(page);
  await page.emulateMedia({ colorScheme: "dark" });
  await expectAccessible(page);

  const name = await downloadBy(page, "Publish", join(folder.path, "game.html"));
  expect(name).toBe("the-night-bakery.html");
  await open(page, folder.address("game.html"));
  await type(page, "take key", "n", "d", "take flour", "u", "light oven", "bake", "watch");
  await expect(page.getByRole("log")).toContainText("still warm");
});

test("a mistake is found, and its button mends it", async ({ page, folder }) => {
  await openWorkshop(page, folder);
  await write(page, COTTAGE.replace("A mat", "🕯 A mat").replace('"hall"', '"hal"'));
  await expect(page.locator(".cm-lintRange-error")).toHaveText(/^"?hal"?$/);
  await page.locator(problems).getByRole("button", { name: /hall/ }).click();
  await expect(page.locator(problems)).toHaveText("No mistakes found.");
});

test("names are completed inside scripts, and renamed from the map", async ({ page, folder }) => {
  await openWorkshop(page, folder);
  await write(page, COTTAGE + '[each_turn.x]\ndo = ""');
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.type("remove trapd");
  await page.getByRole("option", { name: /trapdoor/ }).click();
  await expect(page.locator(".cm-content")).toContainText('do = "remove trapdoor"');

  await page.locator(".trying > .bar-row").getByRole("button", { name: "Map" }).click();
  await page.locator(".drawing").getByRole("button", { name: "Kitchen" }).click();
  await page.keyboard.press("F2");
  await expect(page.getByLabel("The new id")).toHaveValue("kitchen");
  await page.keyboard.type("galley");
  await page.keyboard.press("Enter");
  await expect(page.locator(".cm-content")).toContainText(
    /exits.east = "galley".*was = \["kitchen"\]/,
  );
});

test("work outlives a reload, and no new game replaces it", async ({ page, folder }) => {
  await openWorkshop(page, folder);
  await write(page, COTTAGE);
  await page.reload();
  await expect(page.locator(".workshop > header h1")).toHaveText("The Cottage");
  await press(page, "Games");
  await press(page, /^story/);
  await expect(page.locator(".workshop > header h1")).toHaveText("My Game");
  await press(page, "Games");
  await press(page, "Open");
  await expect(page.locator(".workshop > header h1")).toHaveText("The Cottage");
});

test("a game of several files passes to the command line and back", async ({ page, folder }) => {
  await openWorkshop(page, folder);
  await press(page, "Games");
  await press(page, /^haunted-mansion/);
  await expect(page.locator(verdicts)).toContainText("Yes, in");
  const zip = join(folder.path, "game.zip");
  await downloadBy(page, "Download", zip);
  for (const [name, bytes] of Object.entries(unzipSync(readFileSync(zip)))) {
    folder.write(name, bytes);
  }
  folder.run(["test", "the-haunted-mansion"]);

  await press(page, "Games");
  const picker = page.locator("dialog input[accept='.toml,.zip']");
  await picker.setInputFiles(folder.write("ansi.toml", Buffer.from('a = "é"', "latin1")));
  await expect(page.getByText("line 1 is not UTF-8")).toBeVisible();
  await page.keyboard.press("Escape");
  await picker.setInputFiles(folder.write("wide.toml", Buffer.from(`\ufeff${COTTAGE}`, "utf16le")));
  await expect(page.locator(".workshop > header h1")).toHaveText("The Cottage");
  await press(page, "Games");
  await picker.setInputFiles(zip);
  await expect(page.getByRole("button", { name: "rooms/study.toml" })).toBeVisible();
});

test("it fits a phone @phone", async ({ page, folder }) => {
  await openWorkshop(page, folder);
  await write(page, COTTAGE);
  await expect(page.locator(verdicts)).toContainText("Yes, in");
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  await expectAccessible(page);
});
