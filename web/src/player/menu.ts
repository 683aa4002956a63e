import { button, dialog, download, element } from "../dom";
import type { Engine } from "../engine/client";
import type { Game, Verb } from "../engine/protocol";
import { appearanceControls } from "./appearance";
import type { Shelf } from "./shelf";
import { fill, wordsOf, type Words } from "./words";

/** A file larger than any save is read only this far, which is enough for the engine to refuse it. */
const MOST_UPLOADED = 65 << 20;

/** Plays a line. With `upload`, the game also has that save to restore, under that name. */
type Play = (line: string, upload?: [name: string, save: string]) => void;

/** The dialog with the saves, the transcript and the appearance. */
export class Menu {
  readonly root: HTMLDialogElement;
  private readonly words: Words;
  private readonly list = element("ul", { class: "saves" });

  constructor(
    private readonly game: Game,
    private readonly engine: Engine,
    private readonly shelf: Shelf,
    private readonly play: Play,
  ) {
    const words = (this.words = wordsOf(game));
    const transcript = async (): Promise<void> =>
      download("transcript.txt", await engine.call("transcript", null));
    this.root = dialog(
      words("menu"),
      words("close"),
      element(
        "div",
        { class: "row" },
        this.verbButton("help"),
        this.verbButton("restart"),
        button(words("transcript"), transcript),
      ),
      ...(game.verbs.save === undefined ? [] : this.savesSection()),
      ...appearanceControls(words, shelf.local),
    );
  }

  open(): void {
    this.listSaves();
    this.root.showModal();
  }

  private run(verb: Verb, name = "", save?: string): void {
    this.root.close();
    this.play(
      fill(this.game.verbs[verb] ?? "", name).trim(),
      save === undefined ? undefined : [name, save],
    );
  }

  private verbButton(verb: Verb): HTMLElement | false {
    return verb in this.game.verbs && button(this.words(verb), () => this.run(verb));
  }

  private savesSection(): HTMLElement[] {
    const label = this.words("save_name");
    const name = element("input", { "aria-label": label, placeholder: label, maxlength: 60 });
    const save = (): void => {
      this.run("save", name.value);
      name.value = "";
    };
    name.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.isComposing) return;
      event.preventDefault();
      save();
    });
    const picker = element("input", { type: "file", hidden: true });
    picker.addEventListener("change", () => void this.upload(picker));
    return [
      element("h3", {}, this.words("saves")),
      element("div", { class: "row" }, name, button(this.words("save"), save)),
      this.list,
      element(
        "div",
        { class: "row" },
        button(this.words("upload"), () => picker.click()),
        picker,
      ),
    ];
  }

  private async upload(picker: HTMLInputElement): Promise<void> {
    const file = picker.files?.[0];
    if (!file) return;
    const save = await file.slice(0, MOST_UPLOADED).text();
    picker.value = "";
    this.run("restore", await this.engine.call("saveName", file.name), save);
  }

  private listSaves(): void {
    const rows = [...this.shelf.all()].map(([name, save]) => {
      const action = (key: string, press: () => void): HTMLButtonElement =>
        button(this.words(key), press, { "aria-label": `${this.words(key)}: ${name}` });
      const remove = action("delete", () => {
        // It takes two presses. A sandboxed frame may not show `confirm`.
        const confirm = button(this.words("really_delete"), () => {
          this.shelf.remove(name);
          this.listSaves();
          this.root.querySelector("input")?.focus();
        });
        remove.replaceWith(confirm);
        confirm.focus();
      });
      return element(
        "li",
        { class: "row" },
        element("span", {}, name),
        action("restore", () => this.run("restore", name)),
        action("download", () => download(`${name}.json`, save, "application/json")),
        remove,
      );
    });
    this.list.replaceChildren(...rows);
  }
}
