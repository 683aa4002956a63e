import { expect } from "@playwright/test";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import {
  COTTAGE,
  expectAccessible,
  open,
  press,
  ready,
  ROOT,
  stopClock,
  test,
  type,
} from "./support";

const TIMED = `
pack = { format = 1, title = "Ticks", start = "board" }
stats = { ticks = 0, jumps = 0 }
[scenes.board]
text = "Ticks {ticks}, jumps {jumps}."
timer = { seconds = 1, choice = "tick" }
choices.tick = { text = "Tick", do = "ticks += 1" }
choices.jump = { text = "Jump", hotkey = "up", do = "jumps += 1" }
`;

for (const game of readdirSync(join(ROOT, "content"))) {
  if (!existsSync(join(ROOT, "content", game, "pack.toml"))) continue;
  test(`${game} fits the screen, and axe finds nothing @both`, async ({ page, folder }) => {
    await open(page, `${folder.export(game)}#seed=1`);
    const overflow = await page.evaluate(() =>
      [...document.querySelectorAll("html, .scroller, pre")].some(
        (it) => it.scrollWidth > it.clientWidth + 1,
      ),
    );
    expect(overflow).toBe(false);
    await expectAccessible(page);
    await page.emulateMedia({ colorScheme: "dark" });
    await expectAccessible(page);
  });
}

test("a game is won by tapping alone @both", async ({ page, folder }) => {
  await open(page, folder.exportText(COTTAGE));
  // The trapdoor has not been mentioned, and the mat's rule is not given away.
  await expect(page.locator(".in_view > button")).toHaveText(["lantern", "mat"]);
  await press(page, "mat");
  await expect(page.locator(".commands button")).toHaveText(["examine mat"]);
  for (const name of ["lantern", "take lantern", "north", "east", "cake", "take cake"]) {
    await press(page, name);
  }
  await expect(page.getByRole("log")).toContainText("Delicious.");
  await press(page, "Undo");
  await expect(page.locator(".carried > button")).toHaveText(["lantern"]);
  await press(page, "Menu");
  await expectAccessible(page);
});

test("the map shows visited rooms, and walks to them @both", async ({ page, folder, isMobile }) => {
  await open(page, folder.exportText(COTTAGE));
  await type(page, "n");
  if (isMobile) await press(page, "Map");
  await expect(page.locator(".room:visible")).toHaveText([/^Hall/, "Porch"]);
  await expectAccessible(page);
  await press(page, "Porch");
  await expect(page.locator(".log h2").last()).toHaveText("Porch");
});

test("the command line completes words and recalls lines", async ({ page, folder }) => {
  await open(page, folder.exportText(COTTAGE));
  await page.keyboard.type("take lan");
  await expect(page.locator(".suggestions button")).toHaveText(["lantern"]);
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("log")).toContainText("Taken.");
  await expect(page.locator(".echo")).toHaveAttribute("aria-hidden", "true");
  await page.keyboard.press("ArrowUp");
  await expect(page.locator(".command input")).toHaveValue("take lantern ");
});

test("hints come from a search, or from the odds", async ({ page, folder }) => {
  await open(page, folder.exportText(COTTAGE));
  await type(page, "hint", "hint");
  await expect(page.getByRole("log")).toContainText(/Think about the cake.*Try: north/);
  const coin = `
    pack = { format = 1, title = "Coin", start = "toss" }
    scenes.toss.choices.long = { text = "Long", do = "if chance(1, 9) { end won } else { end lost }" }
    scenes.toss.choices.short = { text = "Short", do = "if chance(3, 4) { end won } else { end lost }" }
    endings = { won.outcome = "win", lost.outcome = "lose" }`;
  await open(page, folder.exportText(coin));
  await press(page, "Hint");
  await expect(page.getByRole("log")).toContainText(/"short".*75%/);
});

test("a timer runs, and stops while the tab is hidden @both", async ({ page, folder }) => {
  await stopClock(page);
  await open(page, folder.exportText(TIMED));
  const [board, wait] = [page.locator(".board"), (time: number) => page.clock.runFor(time)];
  await wait(5000);
  await expect(board).toHaveText("Ticks 0, jumps 0.");
  await press(page, "Jump");
  await ready(page);
  await wait(1000);
  await expect(board).toHaveText("Ticks 1, jumps 1.");
  await page.keyboard.press("ArrowUp");
  await expect(board).toHaveText("Ticks 1, jumps 2.");
  await page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  await wait(5000);
  await ready(page);
  await expect(board).toHaveText("Ticks 1, jumps 2.");
});

test("the keyboard does not hide the start of a long reply @phone", async ({ page, folder }) => {
  await open(page, folder.exportText(COTTAGE.replace("It is warm.", "It is warm. ".repeat(200))));
  await type(page, "n");
  await page.setViewportSize({ width: 360, height: 330 });
  await expect(page.getByRole("heading", { name: "Hall" })).toBeInViewport();
  await expect(page.locator(".command input")).toBeInViewport();
  await expect(page.getByRole("button", { name: "More" })).toBeVisible();
});

test("a pack's text, a style and a player's text stay text", async ({ page, folder }) => {
  const text = "</script></style></title><!--<script><img src=x onerror=alert(1)>";
  const pack = COTTAGE.replace("The Cottage", text).replace("It is dented.", text);
  const style = folder.write("my.css", `/* ${text} */ :root { --paper: rgb(1, 2, 3); }`);
  await open(page, folder.exportText(pack, "--style", style));
  await type(page, "x lantern", text);
  await expect(page).toHaveTitle(text);
  await expect(page.getByRole("log").getByText(text, { exact: true })).toHaveCount(3);
  await expect(page.locator("img")).toHaveCount(0);
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(1, 2, 3)");
});

test("a translated game has no English left in its page", async ({ page, folder }) => {
  folder.run(["new", "words", "--from", "standard"]);
  const messages = folder.read("words/messages.toml").replace(/^(page_\w+) = .*/gm, '$1 = "מילה"');
  folder.write("words/messages.toml", messages);
  folder.write(
    "words/pack.toml",
    `
    pack = { format = 1, title = "בית", language = "he", start = "a" }
    scenes.a.choices.b = { text = "דלת", do = "end c" }
    endings.c.outcome = "win"`,
  );
  await open(page, folder.export("words"));
  await expect(page.locator("html")).toHaveAttribute("dir", "rtl");
  const words = await page.locator("#tallow").evaluate((root) => {
    const labels = [...root.querySelectorAll("*")].flatMap((it) =>
      ["aria-label", "placeholder", "title"].map((name) => it.getAttribute(name)),
    );
    return [root.textContent, ...labels].join(" ");
  });
  expect(words).not.toMatch(/[a-z]/i);
});

test("it plays inside a sandboxed frame, which has no storage", async ({ page, folder }) => {
  folder.exportText(COTTAGE);
  folder.write(
    "site.html",
    '<iframe sandbox="allow-scripts" src="game.html" width=640 height=480>',
  );
  await page.goto(folder.address("site.html"));
  const game = page.frameLocator("iframe");
  await expect(game.getByRole("log")).toContainText("not keeping your game");
  await game.getByRole("textbox").fill("north");
  await game.getByRole("textbox").press("Enter");
  await expect(game.getByRole("log")).toContainText("It is warm.");
});
