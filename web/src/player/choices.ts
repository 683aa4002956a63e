import { button, element, redraw } from "../dom";
import type { Choice, Turn } from "../engine/protocol";
import { runs } from "./text";
import type { Words } from "./words";

const ARROWS: Record<string, string> = { up: "↑", down: "↓", left: "←", right: "→" };

/** The name that a pack gives to the key of an event. */
export function keyName({ key }: KeyboardEvent): string {
  return key === " " ? "space" : key.replace(/^Arrow/, "").toLowerCase();
}

/** The menu as buttons. In a scene that is played by hotkeys, they make a pad for touch. */
export class Choices {
  readonly root: HTMLElement;

  constructor(
    private readonly words: Words,
    private readonly choose: (choice: Choice) => void,
  ) {
    this.root = element("div", { class: "choices", role: "group", "aria-label": words("choices") });
  }

  show({ choices, live }: Turn, ...extra: [label: string, press: () => void][]): void {
    const isPad = live !== null && !live.wantsLine;
    this.root.classList.toggle("pad", isPad);
    redraw(this.root, [choices, extra], () => [
      ...choices.map((choice) => this.button(choice)),
      ...extra.map(([label, press]) => button(label, press, { class: "primary" })),
    ]);
  }

  private button(choice: Choice): HTMLElement {
    const { key, number } = choice;
    const isNamed = key === "space" || key === "enter";
    const sign = isNamed ? this.words(`key_${key}`) : (ARROWS[key ?? ""] ?? key ?? number);
    const label = [
      sign !== null && element("kbd", { "aria-hidden": "true" }, String(sign)),
      element("span", {}, ...runs(choice.text)),
    ];
    return button(label, () => this.choose(choice), { "data-key": key ?? undefined });
  }
}
