import { expect, type Page } from "@playwright/test";
import { join } from "node:path";
import { COTTAGE, downloadBy, open, press, ready, test, type } from "./support";

async function expectRoom(page: Page, name: string): Promise<void> {
  await expect(page.locator(".log h2").last()).toHaveText(name);
}

async function upload(page: Page, path: string): Promise<void> {
  await press(page, "Menu");
  await page.locator("input[type=file]").setInputFiles(path);
}

test("a reload resumes, also after a new export of an edited game @both", async ({
  page,
  folder,
}) => {
  const pack = COTTAGE.replace("format = 1", 'format = 1\nifid = "COTTAGE-1"');
  await open(page, folder.exportText(pack));
  await type(page, "take lantern", "n", "save hall");
  await page.reload();
  await expectRoom(page, "Hall");
  folder.exportText(pack.replace("The Cottage", "The Croft").replace("It is warm.", "It is cold."));
  await page.reload();
  await expect(page.getByRole("log")).toContainText("It is cold.");
  await type(page, "e", "restore hall");
  await expectRoom(page, "Hall");
  await expect(page.locator(".carried > button")).toHaveText(["lantern"]);
});

test("saves pass between the page and the terminal", async ({ page, folder }) => {
  await open(page, folder.exportText(COTTAGE));
  await type(page, "n", "save web");
  await press(page, "Menu");
  await downloadBy(page, "Download: web", join(folder.path, "saves/web.json"));
  await press(page, "Close");
  const play = ["play", "game.toml", "--save-dir", "saves", "--load", "web"];
  expect(folder.run(play, "e\nsave terminal\n")).toContain("It is warm.");
  await upload(page, join(folder.path, "saves/the-cottage/terminal.json"));
  await expectRoom(page, "Kitchen");
  await upload(page, folder.write("picture.json", new Uint8Array([0xff, 0xd8, 0])));
  await expect(page.getByRole("log")).toContainText("cut short or damaged");
  await expectRoom(page, "Kitchen");
});

test("two games on one site keep apart", async ({ page, folder }) => {
  const withIfid = (ifid: string): string => COTTAGE.replace("format = 1", `$&\nifid = "${ifid}"`);
  await open(page, folder.exportText(withIfid("FIRST-GAME")));
  await type(page, "n", "save mine");
  await open(page, folder.exportText(withIfid("OTHER-GAME")));
  await expectRoom(page, "Porch");
  await type(page, "saves");
  await expect(page.getByRole("log")).toContainText("There are no saved games.");
});

test("two tabs each keep their own game", async ({ page, context, folder }) => {
  const address = folder.exportText(COTTAGE);
  await open(page, address);
  await type(page, "n");
  const other = await context.newPage();
  await open(other, address);
  await type(other, "e");
  await type(page, "s");
  await Promise.all([page.reload(), other.reload()]);
  await expectRoom(page, "Porch");
  await expectRoom(other, "Kitchen");
  await ready(page);
  await type(page, "restore autosave 1");
  await expectRoom(page, "Kitchen");
});

test("with storage full it plays, says so, and a save can be downloaded", async ({
  page,
  folder,
}) => {
  await page.addInitScript(() => {
    Storage.prototype.setItem = (): never => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await open(page, folder.exportText(COTTAGE));
  await expect(page.getByRole("log")).toContainText("not keeping your game");
  await type(page, "n", "save mine");
  await press(page, "Menu");
  await downloadBy(page, "Download: mine", join(folder.path, "mine.json"));
  expect(JSON.parse(folder.read("mine.json"))).toMatchObject({ room: "hall" });
});

test("an autosave that no longer loads is kept, and the game starts afresh", async ({
  page,
  folder,
}) => {
  await open(page, folder.exportText(COTTAGE));
  await type(page, "n");
  folder.exportText(COTTAGE.replaceAll("hall", "lobby"));
  await page.reload();
  await expect(page.getByRole("log")).toContainText(/made in "hall".*restore autosave 1/s);
  await expectRoom(page, "Porch");
});
