import { button, element, redraw } from "../dom";
import type { Thing, Turn } from "../engine/protocol";
import type { Words } from "./words";

interface Actions {
  play(line: string): void;
  /** Adds a name to a command that is half typed, and says whether there was one. */
  name(name: string): boolean;
}

/** The exits and things as buttons. A thing's button shows what can be done with it. */
export class Surroundings {
  readonly root = element("div", { class: "surroundings" });
  private readonly rows: Record<"exits" | "inView" | "carried", HTMLElement>;
  private readonly commands = element("div", { class: "chips commands" });

  constructor(
    words: Words,
    private readonly actions: Actions,
  ) {
    const row = (key: string): HTMLElement =>
      element("div", { class: `chips ${key}`, role: "group", "aria-label": words(key) });
    this.rows = { exits: row("exits"), inView: row("in_view"), carried: row("carried") };
    const things = element("div", { class: "things" }, this.rows.inView, this.rows.carried);
    this.root.append(this.rows.exits, things);
  }

  show(turn: Turn): void {
    this.close();
    redraw(this.rows.exits, turn.exits, () =>
      turn.exits.map(({ label, line }) => button(label, () => this.actions.play(line))),
    );
    for (const row of ["inView", "carried"] as const) {
      redraw(this.rows[row], turn[row], () => turn[row].map((thing) => this.thing(thing)));
    }
  }

  private thing({ name, commands }: Thing): HTMLElement {
    const chip = button(name, () => {
      const wasOpen = chip.ariaExpanded === "true";
      this.close();
      if (wasOpen || this.actions.name(name)) return;
      chip.ariaExpanded = "true";
      const buttons = commands.map((line) => button(line, () => this.actions.play(line)));
      chip.after(this.commands);
      this.commands.replaceChildren(...buttons);
      this.commands.scrollIntoView({ block: "nearest", inline: "nearest" });
    });
    chip.ariaExpanded = "false";
    return chip;
  }

  private close(): void {
    this.commands.remove();
    for (const chip of this.root.querySelectorAll("[aria-expanded=true]"))
      chip.ariaExpanded = "false";
  }
}
