import { download, element } from "../dom";
import type { Route } from "../engine/protocol";
import { Store } from "../player/store";
import { Adviser, type NewEngine } from "./adviser";
import { showDialog, tell } from "./dialogs";
import { drawingOf } from "./drawing";
import { Editor } from "./editor";
import { FileTabs } from "./file-tabs";
import { downloadProject, fileName } from "./files";
import { problemList, verdictList } from "./findings";
import { chooseGame, emptyProject } from "./games";
import { colour, findUses, help, rename } from "./help";
import { Layout } from "./layout";
import { Manual } from "./manual";
import { prose } from "./markdown";
import { inPathOrder, isPackFile, Projects, uuid, type Project } from "./project";
import type { Contents, Problem, Verdicts } from "./protocol";
import { Solver } from "./solver";
import { Stage } from "./stage";

/** How many milliseconds after the last keystroke the text is checked, and then played and solved. */
const PAUSE = { check: 150, run: 350 };

/** Keeps the author's work, and brings each edit to the problems, the game, the map and the verdicts. */
export class Workshop {
  private readonly projects = new Projects(new Store("localStorage"), new Store("sessionStorage"));
  private readonly adviser: Adviser;
  private readonly editor: Editor;
  private readonly tabs: FileTabs;
  private readonly stage: Stage;
  private readonly solver: Solver;
  private readonly layout: Layout;
  private project = emptyProject();
  private problems: Problem[] = [];
  private verdicts: Verdicts | null = null;
  private isKept = true;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    root: HTMLElement,
    private readonly contents: Contents,
    newEngine: NewEngine,
  ) {
    const adviser = (this.adviser = new Adviser(newEngine));
    const turned = (): void => {
      this.tabs.show();
      void colour(this.editor, adviser);
    };
    const editor = new Editor(
      (it) => help(it, adviser),
      () => this.edited(),
      turned,
    );
    this.editor = editor;
    this.tabs = new FileTabs(editor, (files, shown) => {
      editor.open(inPathOrder(files), shown, true);
      this.edited();
    });
    this.stage = new Stage(newEngine);
    this.solver = new Solver(newEngine, (verdicts) => this.showVerdicts(verdicts));
    const manual = new Manual(contents.manual, (example) => {
      editor.append(example.replace(/^format = 1$/m, `$&\nifid = "${uuid()}"`));
    });
    const { projects } = this;
    this.layout = new Layout(
      root,
      {
        manual: manual.root,
        tabs: this.tabs.root,
        editor: editor.view.dom,
        stage: this.stage.root,
      },
      {
        games: () =>
          chooseGame({ contents, projects, adviser, current: this.project }, (it) =>
            this.open(it, true),
          ),
        download: () => downloadProject(this.project),
        publish: () => void this.publish().catch(tell),
        rename: () => void rename(editor, adviser),
        findUses: () => void findUses(editor, adviser),
        drawMap: () => void this.drawMap(),
      },
    );
    addEventListener("beforeunload", (event) => {
      if (!this.isKept) event.preventDefault();
    });
    const last = projects.last();
    this.layout.showManual(!last || innerWidth >= 1400);
    this.open(last ?? this.project, false);
  }

  private open(project: Project, isChosen: boolean): void {
    this.project = project;
    this.projects.opened(project);
    this.stage.close();
    this.adviser.edited(project.files);
    this.editor.open(
      project.files.filter(([name]) => isPackFile(name)),
      "pack.toml",
      false,
    );
    if (isChosen) this.keep();
    this.refresh();
    this.editor.view.focus();
  }

  private edited(): void {
    const others = this.project.files.filter(([name]) => !isPackFile(name));
    this.project.files = inPathOrder([...this.editor.files, ...others]);
    this.project.time = Date.now();
    this.keep();
    this.adviser.edited(this.project.files);
    this.refresh();
  }

  private keep(): void {
    const outcome = this.projects.keep(this.project);
    this.isKept = outcome !== "refused";
    if (outcome === "copied") {
      const words =
        "This game was changed in another tab, so your work here goes on as a copy. Both are under **Games**.";
      showDialog("Kept as a copy", prose(words));
    }
    this.layout.showKept(this.isKept);
  }

  private refresh(): void {
    this.solver.cancel();
    this.verdicts = null;
    this.layout.verdicts.ariaBusy = "true";
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.check().catch(tell), PAUSE.check);
  }

  private async check(): Promise<void> {
    const checked = await this.adviser.check();
    if (!checked) return;
    const { project, layout } = this;
    const isEmpty = this.editor.files.every(([, text]) => text.trim() === "");
    this.problems = isEmpty ? [] : checked.problems;
    this.showProblems(
      isEmpty
        ? "The page is empty. Follow the tutorial, or start from a template under Games."
        : undefined,
    );
    void colour(this.editor, this.adviser);
    if (checked.title !== null && checked.title !== project.title) {
      project.title = checked.title;
      this.keep();
    }
    layout.showTitle(project.title);
    if (checked.title === null) {
      layout.showVerdicts(
        element("p", {}, "The verdicts come here as soon as the game has no errors."),
      );
      return;
    }
    this.timer = setTimeout(() => {
      this.stage.update(project);
      void this.solver.solve(project.files);
      void this.drawMap();
    }, PAUSE.run);
  }

  private play(route: Route): void {
    this.layout.showPane("play");
    this.stage.play(route);
  }

  private showProblems(otherwise = "No mistakes found."): void {
    const all = [...this.problems, ...(this.verdicts?.marks ?? [])];
    this.editor.showProblems(all);
    this.layout.problems.replaceChildren(
      all.length > 0
        ? problemList(all, this.editor, (it) => this.play(it))
        : element("p", {}, otherwise),
    );
  }

  private showVerdicts(verdicts: Verdicts | Error): void {
    if (verdicts instanceof Error) {
      this.layout.showVerdicts(element("p", {}, `The solver stopped: ${verdicts.message}`));
      return;
    }
    this.verdicts = verdicts;
    this.layout.showVerdicts(verdictList(verdicts, (it) => this.play(it)));
    this.showProblems();
  }

  private async drawMap(): Promise<void> {
    if (this.layout.map.hidden) return;
    // With errors there is no map, and the last one stays.
    const drawing = await this.adviser.ask("drawing", null).catch(() => undefined);
    if (drawing)
      this.layout.map.replaceChildren(drawingOf(drawing, (place) => this.editor.goTo(place)));
  }

  private async publish(): Promise<void> {
    const request = {
      runtime: this.contents.runtime,
      walkthrough: this.verdicts?.walkthrough ?? null,
    };
    const page = await this.adviser.ask("publish", request);
    if (page === undefined) return;
    const name = `${fileName(this.project.title)}.html`;
    download(name, page, "text/html");
    const warning =
      this.verdicts?.hasWin && this.verdicts.winnable === false
        ? "\n\n**As it stands, it cannot be won.**"
        : "";
    const words = `Your game is in your downloads, as \`${name}\`. That one file is all of it: open it to play, send it to a friend, or upload it to a site such as itch.io.`;
    showDialog("Published", prose(words + warning));
  }
}
