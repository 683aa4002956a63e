import { button, element } from "../dom";

type Parts = Record<"manual" | "tabs" | "editor" | "stage", HTMLElement>;
type Actions = Record<
  "games" | "download" | "publish" | "rename" | "findUses" | "drawMap",
  () => void
>;
type Pane = "play" | "map";

/** Where each part of the workshop stands, and the buttons around them. */
export class Layout {
  readonly problems = element("section", {
    class: "problems",
    "aria-label": "Problems",
    tabindex: 0,
  });
  readonly verdicts = element("section", {
    class: "verdicts",
    "aria-label": "Verdicts",
    tabindex: 0,
  });
  readonly map = element("section", { class: "map-pane", "aria-label": "Map", tabindex: 0 });
  private readonly title = element("h1");
  private readonly kept = element("span", { class: "kept", role: "status" });
  private readonly manualButton = button("Tutorial and manual", () =>
    this.showManual(this.parts.manual.hidden),
  );
  private readonly paneButtons: Record<Pane, HTMLElement> = {
    play: button("Play", () => this.showPane("play")),
    map: button("Map", () => this.showPane("map")),
  };

  constructor(
    root: HTMLElement,
    private readonly parts: Parts,
    private readonly actions: Actions,
  ) {
    const tools = element(
      "div",
      { class: "tools" },
      this.manualButton,
      button("Games", actions.games),
      button("Download", actions.download, {
        title: "The game's files, to keep or to use elsewhere",
      }),
      button("Publish", actions.publish, {
        class: "primary",
        title: "One web page that anyone can play",
      }),
    );
    const names = element(
      "div",
      { class: "tools" },
      button("Rename", actions.rename, { title: "Rename the id at the cursor, everywhere (F2)" }),
      button("Uses", actions.findUses, { title: "Where the id at the cursor is used (Shift+F12)" }),
    );
    const panes = element("div", { class: "tabs" }, ...Object.values(this.paneButtons));
    const writing = element(
      "section",
      { class: "writing", "aria-label": "Editor" },
      element("div", { class: "bar-row" }, parts.tabs, names),
      parts.editor,
      this.problems,
    );
    const trying = element(
      "section",
      { class: "trying", "aria-label": "The game" },
      element("div", { class: "bar-row" }, panes),
      parts.stage,
      this.map,
      this.verdicts,
    );
    root.replaceChildren(
      element("header", { class: "bar-row" }, this.title, this.kept, tools),
      element("main", { class: "columns" }, parts.manual, writing, trying),
    );
    this.showPane("play");
  }

  showManual(isShown: boolean): void {
    this.parts.manual.hidden = !isShown;
    this.manualButton.ariaPressed = String(isShown);
  }

  showPane(pane: Pane): void {
    [this.parts.stage.hidden, this.map.hidden] = [pane !== "play", pane !== "map"];
    for (const [name, it] of Object.entries(this.paneButtons))
      it.ariaPressed = String(name === pane);
    if (pane === "map") this.actions.drawMap();
  }

  showTitle(title: string): void {
    this.title.textContent = title;
    document.title = `${title}: Tallow workshop`;
  }

  showKept(isKept: boolean): void {
    const words = isKept
      ? "Kept in this browser"
      : "Not kept: this browser's storage is blocked or full. Download your work.";
    if (this.kept.textContent !== words) this.kept.textContent = words;
    this.kept.classList.toggle("bad", !isKept);
  }

  showVerdicts(content: HTMLElement): void {
    this.verdicts.replaceChildren(content);
    this.verdicts.ariaBusy = "false";
  }
}
