import { button, element, redraw } from "../dom";
import type { Engine } from "../engine/client";
import type { Words } from "./words";

const SUGGESTIONS_SHOWN = 8;

/** The box that commands are typed in, with history and completion. */
export class CommandLine {
  readonly form: HTMLFormElement;
  readonly input: HTMLInputElement;
  readonly suggestions: HTMLElement;
  /** The lines so far, and last the one being typed. */
  private readonly history = [""];
  private position = 0;
  /** Each whole line that the typed one could become. */
  private completions: string[] = [];

  constructor(
    words: Words,
    private readonly engine: Engine,
    send: (line: string) => void,
  ) {
    this.input = element("input", {
      "aria-label": words("command"),
      placeholder: words("command"),
      autocomplete: "off",
      autocapitalize: "none",
      autocorrect: "off",
      spellcheck: "false",
      enterkeyhint: "send",
    });
    const submit = element("button", { type: "submit" }, words("send"));
    this.form = element("form", { class: "command" }, this.input, submit);
    const group = { class: "chips suggestions", role: "group", "aria-label": words("suggestions") };
    this.suggestions = element("div", group);
    const enter = (event: Event): void => {
      // A sandboxed frame may not submit forms at all, so this does not wait for that event.
      event.preventDefault();
      const line = this.input.value;
      if (line.trim() !== "" && line !== this.history.at(-2)) this.history.splice(-1, 1, line, "");
      this.position = this.history.length - 1;
      this.type("");
      send(line);
    };
    submit.addEventListener("click", enter);
    this.input.addEventListener("input", () => void this.suggest());
    this.input.addEventListener("keydown", (event) => {
      if (event.isComposing || event.defaultPrevented) return;
      if (event.key === "Enter") enter(event);
      else this.edit(event);
    });
  }

  type(text: string): void {
    this.input.value = text;
    void this.suggest();
  }

  private edit(event: KeyboardEvent): void {
    if (event.key === "ArrowUp" || event.key === "ArrowDown") {
      event.preventDefault();
      const last = this.history.length - 1;
      if (this.position === last) this.history[last] = this.input.value;
      const wanted = this.position + (event.key === "ArrowUp" ? -1 : 1);
      this.position = Math.min(Math.max(wanted, 0), last);
      this.type(this.history[this.position] ?? "");
    } else if (event.key === "Tab" && !event.shiftKey && /\S$/.test(this.input.value)) {
      // With no word begun, Tab moves on as it does anywhere.
      const [first] = this.completions;
      if (first === undefined) return;
      event.preventDefault();
      const shared = this.completions.reduce(sharedStart);
      this.type(shared.length > this.input.value.length ? shared : first);
    }
  }

  private async suggest(): Promise<void> {
    const typed = this.input.value;
    this.completions = [];
    const { kept, options } =
      typed.trim() === "" ? { kept: "", options: [] } : await this.engine.call("complete", typed);
    if (typed !== this.input.value) return;
    this.completions = options.map((option) => kept + option);
    const pick = (option: string) => (): void => {
      this.type(kept + option);
      this.input.focus();
    };
    redraw(this.suggestions, [kept, options], () =>
      options.slice(0, SUGGESTIONS_SHOWN).map((option) => button(option, pick(option))),
    );
  }
}

function sharedStart(one: string, other: string): string {
  const letters = Array.from(one);
  while (!other.startsWith(letters.join(""))) letters.pop();
  return letters.join("");
}
