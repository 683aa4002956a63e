import type { MarkedToken, Tokens } from "marked";
import { button, element } from "../dom";
import { anchor, codeBlock, parse, render } from "./markdown";

const TUTORIAL = "tutorial.md";

/** The tutorial gives each step for the workshop and for a terminal. The second is of no use here. */
function isForTerminal(token: MarkedToken): boolean {
  if (token.type === "code") return token.lang === "console";
  return token.type === "paragraph" && token.text.startsWith("In a terminal");
}

/** The manual's pages, opened at the tutorial. */
export class Manual {
  readonly root: HTMLElement;
  private readonly picker = element("select", { "aria-label": "Page of the manual" });
  private readonly page = element("div", { class: "prose page", tabindex: 0 });

  /** `add` puts one of the tutorial's examples at the end of the game. */
  constructor(
    private readonly pages: Record<string, string>,
    private readonly add: (example: string) => void,
  ) {
    for (const name of new Set([TUTORIAL, ...Object.keys(pages)])) {
      this.picker.append(new Option(/^# (.*)/.exec(pages[name] ?? "")?.[1] ?? name, name));
    }
    this.picker.addEventListener("change", () => this.open(this.picker.value));
    const attributes = { class: "manual", "aria-label": "Manual" };
    this.root = element(
      "section",
      attributes,
      element("div", { class: "bar-row" }, this.picker),
      this.page,
    );
    this.open(TUTORIAL);
  }

  /** Takes a page's name, with or without `#` and a heading. */
  open(address: string): void {
    const [file = "", heading = ""] = address.split("#");
    const name = (this.picker.value = file || this.picker.value);
    const isTutorial = name === TUTORIAL;
    const tokens = parse(this.pages[name] ?? "").filter((it) => !(isTutorial && isForTerminal(it)));
    const link = (to: string, label: Node[]): Node =>
      to.startsWith("#") || to.replace(/#.*/, "") in this.pages
        ? button(label, () => this.open(to), { class: "link" })
        : element("span", {}, ...label);
    const code = ({ text, lang }: Tokens.Code): Node =>
      element(
        "div",
        { class: "example" },
        codeBlock(text),
        isTutorial &&
          !!lang?.startsWith("toml") &&
          button("Add this to my game", () => this.add(text)),
      );
    this.page.replaceChildren(...render(tokens, { link, code }));
    const target = this.page.querySelector<HTMLElement>(`[data-anchor="${anchor(heading)}"]`);
    this.page.scrollTop = target?.offsetTop ?? 0;
  }
}
