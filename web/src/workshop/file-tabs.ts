import { button, element } from "../dom";
import { askForText, askToConfirm } from "./dialogs";
import type { Editor } from "./editor";
import { isPackFile } from "./project";
import type { TextFile } from "./protocol";

/** A button for each of the pack's files, and those that add and remove one. */
export class FileTabs {
  readonly root = element("div", { class: "tabs", role: "group", "aria-label": "Files" });

  /** `replace` takes the pack's new list of files, and the name of the one to show. */
  constructor(
    private readonly editor: Editor,
    private readonly replace: (files: TextFile[], shown: string) => void,
  ) {}

  show(): void {
    const { editor } = this;
    const hadFocus = this.root.contains(document.activeElement);
    const tabs = editor.files.map(([name], file) =>
      button(name, () => editor.turnTo(file), { "aria-pressed": String(file === editor.file) }),
    );
    this.root.replaceChildren(
      ...tabs,
      button("+", () => this.add(), { "aria-label": "Add a file", title: "Add a file" }),
    );
    if (tabs.length > 1) {
      const label = "Remove this file";
      this.root.append(button("−", () => this.remove(), { "aria-label": label, title: label }));
    }
    if (hadFocus) tabs[editor.file]?.focus();
  }

  private add(): void {
    askForText("Add a file", "Its name", "more.toml", (typed) => {
      const [name, { files }] = [isPackFile(typed) ? typed : `${typed}.toml`, this.editor];
      if (
        !/^([\p{L}\p{N}_-][\p{L}\p{M}\p{N} _-]{0,59}\/){0,3}[\p{L}\p{N}_-][\p{L}\p{M}\p{N} _-]{0,59}\.toml$/iu.test(
          name,
        )
      ) {
        throw new Error(
          "A name is made of letters, digits, spaces, `-` and `_`, such as `cellar.toml`.",
        );
      }
      if (files.some(([other]) => other.toLowerCase() === name.toLowerCase())) {
        throw new Error("There is a file of that name already.");
      }
      this.replace([...files, [name, ""]], name);
    });
  }

  private remove(): void {
    const { files, file } = this.editor;
    const question = `“${files[file]?.[0] ?? ""}” and all that is in it will be gone for good.`;
    askToConfirm("Remove this file?", question, "Remove it", () =>
      this.replace(files.toSpliced(file, 1), ""),
    );
  }
}
