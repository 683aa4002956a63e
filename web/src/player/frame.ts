import { button, dialog, element, redraw } from "../dom";
import type { Game, Turn, Verb } from "../engine/protocol";
import { drawMap } from "./map";
import { bar, runs } from "./text";
import { wordsOf, type Words } from "./words";

interface Actions {
  play(line: string): void;
  togglePause(): void;
  openMenu(): void;
}

/** What stands around the story: the title, the tools, the status line and the map. */
export class Frame {
  readonly top: HTMLElement;
  /** Shown where the window is wide enough. Elsewhere the map is in the dialog. */
  readonly side: HTMLElement;
  readonly mapDialog: HTMLDialogElement;
  private readonly words: Words;
  private readonly status: HTMLElement;
  private readonly maps = [
    element("div", { class: "map-box" }),
    element("div", { class: "map-box" }),
  ];
  private readonly mapButton: HTMLElement;
  private readonly pauseButton: HTMLElement;

  constructor(
    game: Game,
    private readonly actions: Actions,
  ) {
    const words = (this.words = wordsOf(game));
    const tool = (verb: Verb): HTMLElement | false => {
      const line = game.verbs[verb];
      return line !== undefined && button(words(verb), () => actions.play(line));
    };
    this.mapDialog = dialog(words("map"), words("close"), this.maps[0]);
    this.side = element("aside", { "aria-label": words("map"), hidden: true }, this.maps[1]);
    this.mapButton = button(words("map"), () => this.mapDialog.showModal(), {
      class: "map-button",
    });
    this.pauseButton = button(words("pause"), () => actions.togglePause(), { hidden: true });
    // It is no live region, so a screen reader reads it only when asked.
    this.status = element("div", { class: "status", role: "group", "aria-label": words("status") });
    const tools = [this.pauseButton, tool("undo"), tool("hint"), this.mapButton];
    this.top = element(
      "header",
      {},
      element("h1", {}, game.title),
      element(
        "div",
        { class: "tools" },
        ...tools,
        button(words("menu"), () => actions.openMenu()),
      ),
      this.status,
    );
  }

  show({ status, gauges, map }: Turn): void {
    const gauge = ([label, percent]: [string, number]): HTMLElement =>
      element("span", { role: "img", "aria-label": `${label} ${percent}%` }, label, bar(percent));
    redraw(this.status, [status, gauges], () => [
      status.length > 0 && element("span", { class: "status-text" }, ...runs(status)),
      ...gauges.map(gauge),
    ]);
    this.mapButton.hidden = this.side.hidden = map === null;
    const walk = (line: string): void => {
      this.mapDialog.close();
      this.actions.play(line);
    };
    for (const box of this.maps) redraw(box, map, () => [!!map && drawMap(map, this.words, walk)]);
  }

  showClock(isSet: boolean, isPaused: boolean): void {
    this.pauseButton.hidden = !isSet;
    redraw(this.pauseButton, isPaused, () => [this.words(isPaused ? "go_on" : "pause")]);
    this.pauseButton.classList.toggle("primary", isPaused);
  }
}
