// The dialog in which a game is started, opened or deleted.

import { button, element } from "../dom";
import type { Adviser } from "./adviser";
import { askToConfirm, showDialog, tell } from "./dialogs";
import { readProject } from "./files";
import { uuid, type Project, type Projects } from "./project";
import type { Contents, Starter, TextFile } from "./protocol";

export function newProject(title: string, files: TextFile[]): Project {
  return { id: uuid(), title, time: Date.now(), files };
}

export function emptyProject(): Project {
  return newProject("A new game", [["game.toml", ""]]);
}

interface Shelves {
  contents: Contents;
  projects: Projects;
  adviser: Adviser;
  /** The game that is open. */
  current: Project;
}

export function chooseGame(shelves: Shelves, open: (project: Project) => void): void {
  const { contents, projects, adviser, current } = shelves;
  const choose = (project: Project): void => {
    shown.close();
    open(project);
  };
  const card = (name: string, about: string, press: () => void): HTMLElement =>
    button([element("strong", {}, name), element("small", {}, about)], press);
  const starter = ({ name, about, files }: Starter): HTMLElement =>
    card(name, about, () => {
      const ifid = uuid();
      const own = files.map(([path, text]): TextFile => [
        path,
        text.replace(contents.blankIfid, ifid),
      ]);
      choose(newProject(name, own));
    });
  const kept = (project: Project): HTMLElement => {
    const question = `“${project.title}” will be gone from this browser for good.`;
    const remove = (): void =>
      askToConfirm("Delete this game?", question, "Delete it", () => {
        projects.remove(project);
        row.remove();
      });
    const row = element(
      "li",
      { class: "row" },
      element(
        "span",
        {},
        project.title,
        " ",
        element("small", {}, new Date(project.time).toLocaleString()),
      ),
      ...(project.id === current.id
        ? [element("small", {}, "open now")]
        : [button("Open", () => choose(project)), button("Delete", remove)]),
    );
    return row;
  };
  const picker = (label: string, attributes: Record<string, string | boolean>): HTMLElement[] => {
    const input = element("input", { type: "file", multiple: true, hidden: true, ...attributes });
    input.addEventListener("change", () => {
      const picked = [...(input.files ?? [])];
      input.value = "";
      readProject(picked, adviser).then(
        (files) => choose(newProject(picked[0]?.name ?? "", files)),
        tell,
      );
    });
    return [button(label, () => input.click()), input];
  };
  const cards = (...all: HTMLElement[]): HTMLElement => element("div", { class: "cards" }, ...all);
  const starters = (isTemplate: boolean): HTMLElement[] =>
    contents.starters.filter((it) => it.isTemplate === isTemplate).map(starter);
  const own = projects.all().map(kept);
  const shown = showDialog(
    "Games",
    ...(own.length > 0
      ? [element("h3", {}, "Kept in this browser"), element("ul", { class: "saves" }, ...own)]
      : []),
    element("h3", {}, "Start a new one"),
    cards(
      card("empty", "An empty page, for the tutorial", () => choose(emptyProject())),
      ...starters(true),
    ),
    element("h3", {}, "Change a finished game"),
    cards(...starters(false)),
    element("h3", {}, "From your computer"),
    element(
      "div",
      { class: "row" },
      ...picker("Open .toml files or a .zip", { accept: ".toml,.zip" }),
      ...picker("Open a folder", { webkitdirectory: true }),
    ),
  );
}
