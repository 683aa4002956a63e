import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { lintGutter, lintKeymap, setDiagnostics, type Diagnostic } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Extension, type TransactionSpec } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { element } from "../dom";
import { prose } from "./markdown";
import type { Edit, Place, Problem, TextFile } from "./protocol";

const TOML_COLOURS = HighlightStyle.define([
  { tag: tags.comment, class: "sort-comment" },
  { tag: tags.propertyName, class: "sort-key" },
  { tag: [tags.atom, tags.number], class: "sort-number" },
]);

/** Edits a pack's files, one at a time. Each keeps its cursor and its undo history. */
export class Editor {
  readonly view = new EditorView();
  /** Which file is shown. */
  file = 0;
  private states: EditorState[] = [];
  private names: string[] = [];
  private problems: Problem[] = [];
  private readonly extensions: Extension;

  /** `edited` is called after each change to any file, and `turned` when another file is shown. */
  constructor(
    help: (editor: Editor) => Extension,
    private readonly edited: () => void,
    private readonly turned: () => void,
  ) {
    this.extensions = [
      lineNumbers(),
      lintGutter(),
      history(),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "The game's text", tabindex: "0" }),
      StreamLanguage.define(toml),
      syntaxHighlighting(TOML_COLOURS),
      help(this),
      keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, ...lintKeymap]),
      EditorView.updateListener.of(({ docChanged, state }) => {
        this.states[this.file] = state;
        if (docChanged) this.changed();
      }),
    ];
  }

  get files(): TextFile[] {
    return this.names.map((name, file) => [name, this.states[file]?.doc.toString() ?? ""]);
  }

  /** With `keeps`, a file that is open already keeps its cursor and history. */
  open(files: TextFile[], shown: string, keeps: boolean): void {
    const kept = (name: string): EditorState | undefined =>
      keeps ? this.states[this.names.indexOf(name)] : undefined;
    this.states = files.map(
      ([name, doc]) => kept(name) ?? EditorState.create({ doc, extensions: this.extensions }),
    );
    this.names = files.map(([name]) => name);
    this.problems = [];
    this.turnTo(Math.max(0, this.names.indexOf(shown)));
  }

  turnTo(file: number): void {
    const state = this.states[file];
    if (!state) return;
    this.file = file;
    this.view.setState(state);
    this.underline();
    this.turned();
  }

  goTo({ file, start, end }: Place): void {
    if (file !== this.file) this.turnTo(file);
    const [anchor, head] = [start, end].map((at) => Math.min(at, this.view.state.doc.length));
    if (anchor === undefined) return;
    const effects = EditorView.scrollIntoView(anchor, { y: "center" });
    this.view.dispatch({ selection: { anchor, head }, effects });
    this.view.focus();
  }

  /** Such as `pack.toml:12`, and that line's text. */
  describe({ file, start }: Place): [where: string, line: string] {
    const doc = this.states[file]?.doc;
    const line = doc?.lineAt(Math.min(start, doc.length));
    return [`${this.names[file] ?? ""}:${line?.number ?? 1}`, line?.text ?? ""];
  }

  apply(edits: Edit[]): void {
    this.states.forEach((state, file) => {
      const own = edits.filter(({ place }) => place.file === file);
      const changes = own.map(({ place, text }) => ({
        from: place.start,
        to: place.end,
        insert: text,
      }));
      const spec: TransactionSpec = { changes, userEvent: "input.fix" };
      if (file === this.file) this.view.dispatch(spec);
      else this.states[file] = state.update(spec).state;
    });
    this.changed();
    this.view.focus();
  }

  append(text: string): void {
    const { doc } = this.view.state;
    const gap = doc.toString().trim() === "" ? "" : "\n\n";
    const from = doc.toString().trimEnd().length;
    this.apply([
      { place: { file: this.file, start: from, end: doc.length }, text: `${gap}${text}\n` },
    ]);
    const end = this.view.state.doc.length;
    this.goTo({ file: this.file, start: end, end });
  }

  showProblems(problems: Problem[]): void {
    this.problems = problems;
    this.underline();
  }

  /** Applies a fix, unless the text has changed since it was worked out. */
  fix(problem: Problem, edits: Edit[]): void {
    if (this.problems.includes(problem)) this.apply(edits);
  }

  private changed(): void {
    this.problems = [];
    this.edited();
  }

  private underline(): void {
    const mark = (problem: Problem): Diagnostic => {
      const { place, severity, message, help, fixes } = problem;
      const clip = (at: number): number => Math.min(at, this.view.state.doc.length);
      return {
        from: clip(place.start),
        to: clip(place.end),
        severity,
        message,
        renderMessage: () => element("div", {}, prose(message), prose(help)),
        actions: fixes.map(({ title, edits }) => ({
          name: title,
          apply: () => this.fix(problem, edits),
        })),
      };
    };
    const own = this.problems.filter(({ place }) => place.file === this.file);
    this.view.dispatch(setDiagnostics(this.view.state, own.map(mark)));
  }
}
