import { button, element } from "../dom";
import type { Store } from "./store";
import type { Words } from "./words";

/** Every game on a site shares these, as they are about the reader. */
const KEY = "tallow/appearance";
const THEMES = ["auto", "light", "dark"];
const SIZES = { least: 80, most: 200, step: 10 };

interface Appearance {
  theme: string;
  /** In percent. */
  size: number;
}

/** Applies the reader's theme and text size, and gives the controls that change them. */
export function appearanceControls(words: Words, store: Store): HTMLElement[] {
  const isSound = ({ theme, size }: Partial<Appearance>): boolean =>
    THEMES.includes(theme ?? "") && typeof size === "number";
  const chosen = store.read(KEY, isSound) ?? { theme: "auto", size: 100 };
  const themes = THEMES.map((theme) => button(words(`theme_${theme}`), () => change({ theme })));
  const size = element("output");
  const apply = (): void => {
    chosen.size = Math.min(Math.max(chosen.size, SIZES.least), SIZES.most);
    document.documentElement.dataset.theme = chosen.theme;
    document.documentElement.style.setProperty("--text-scale", String(chosen.size / 100));
    size.textContent = `${chosen.size}%`;
    themes.forEach((it, index) => (it.ariaPressed = String(THEMES[index] === chosen.theme)));
  };
  const change = (part: Partial<Appearance>): void => {
    Object.assign(chosen, part);
    apply();
    store.set(KEY, JSON.stringify(chosen));
  };
  const resize = (key: string, steps: number): HTMLElement =>
    button(words(key), () => change({ size: chosen.size + steps * SIZES.step }));
  const group = (key: string, ...controls: HTMLElement[]): HTMLElement =>
    element("fieldset", { class: "row" }, element("legend", {}, words(key)), ...controls);
  apply();
  return [
    group("text_size", resize("smaller", -1), size, resize("larger", 1)),
    group("theme", ...themes),
  ];
}
