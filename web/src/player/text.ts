import { element } from "../dom";
import type { Block, Run } from "../engine/protocol";

export function bar(percent: number): HTMLElement {
  const made = element("span", { class: "bar", "aria-hidden": "true" });
  made.style.setProperty("--full", `${percent}%`);
  return made;
}

export function runs(all: Run[]): (Node | string)[] {
  return all.flatMap(({ text, emphasis, gauge }) => [
    emphasis ? element("em", {}, text) : text,
    ...(gauge === undefined ? [] : [bar(gauge)]),
  ]);
}

export function block({ kind, runs: all }: Block): HTMLElement {
  if (kind !== "picture") {
    return element(kind === "heading" ? "h2" : "p", {}, ...runs(all));
  }
  // The style sheet shrinks a picture to fit, by its size in characters.
  const picture = element("pre", { dir: "ltr" }, ...runs(all));
  const lines = picture.textContent.split("\n");
  const columns = lines.reduce((most, line) => Math.max(most, line.length), 1);
  picture.style.setProperty("--columns", String(columns));
  picture.style.setProperty("--rows", String(lines.length));
  return picture;
}
