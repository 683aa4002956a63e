// One engine: each bundled transcript reads the same in the browser as in the `tallow` command.

import { expect } from "@playwright/test";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { downloadBy, open, press, ROOT, stopClock, test, type } from "./support";

interface Frame {
  text: string;
  choices: { text: string }[];
}

function letters(text: string | null | undefined): string {
  return (text ?? "").replace(/\s/g, "");
}

for (const game of readdirSync(join(ROOT, "content"))) {
  const tests = join(ROOT, "content", game, "tests");
  for (const name of existsSync(tests) ? readdirSync(tests) : []) {
    test(`${game}/${name} reads the same`, async ({ page, folder }) => {
      const lines = readFileSync(join(tests, name), "utf8").split("\n");
      const after = (sign: string): string[] =>
        lines.filter((line) => line.startsWith(sign)).map((line) => line.slice(sign.length).trim());
      const [commands, [seed = "0"], [rolls]] = [after(">"), after("@seed "), after("@rolls ")];
      const set = after("@set ").flatMap((value) => ["--set", value]);
      const dice = ["--seed", seed, ...(rolls ? ["--rolls", rolls] : [])];
      const native = folder.run(["play", game, "--json", ...dice, ...set], commands.join("\n"));
      const frames = native
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line) as Frame);

      await stopClock(page);
      await open(
        page,
        `${folder.export(game, ...set)}#seed=${seed}${rolls ? `&rolls=${rolls}` : ""}`,
      );
      for (const [index, { text, choices }] of frames.entries()) {
        await type(page, ...commands.slice(0, index).slice(-1));
        const shown = await page.evaluate(() =>
          [".log", ".board", ".choices span"].map((selector) =>
            [...document.querySelectorAll(selector)].map((it) => it.textContent).join(""),
          ),
        );
        const [log = "", board = "", menu] = shown.map(letters);
        const expected = letters(text);
        const all = log.endsWith(expected) ? log : log + board;
        expect(all.slice(all.length - expected.length), commands[index - 1]).toBe(expected);
        expect(menu).toBe(letters(choices.map((choice) => choice.text).join("")));
      }

      // The page's own transcript passes as a test.
      folder.run(["new", "copy", "--from", game]);
      await press(page, "Menu");
      await downloadBy(page, "Download the transcript", join(folder.path, "copy/tests", name));
      expect(folder.read(`copy/tests/${name}`).match(/^>/gm) ?? []).toHaveLength(frames.length - 1);
      folder.run(["test", "copy"]);
    });
  }
}
