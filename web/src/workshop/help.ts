// What the editor knows of Tallow: completion, hover, colours inside strings, and finding names.

import { acceptCompletion, autocompletion, type CompletionSource } from "@codemirror/autocomplete";
import { Prec, StateEffect, StateField, type Extension } from "@codemirror/state";
import { Decoration, EditorView, hoverTooltip, keymap } from "@codemirror/view";
import { button, element } from "../dom";
import type { Adviser } from "./adviser";
import { askForText, showDialog, tell } from "./dialogs";
import type { Editor } from "./editor";
import { prose } from "./markdown";
import type { Cursor } from "./protocol";

const recolour = StateEffect.define<ReturnType<typeof Decoration.set>>();

const colours = StateField.define({
  create: () => Decoration.none,
  update: (marks, { effects, changes }) =>
    effects.findLast((effect) => effect.is(recolour))?.value ?? marks.map(changes),
  provide: (field) => Prec.highest(EditorView.decorations.from(field)),
});

export async function colour(editor: Editor, adviser: Adviser): Promise<void> {
  const { file } = editor;
  const found = await adviser.ask("highlights", file);
  if (!found || file !== editor.file) return;
  const marks = found
    .filter(({ start, end }) => start < end)
    .map(({ start, end, sort }) => Decoration.mark({ class: `sort-${sort}` }).range(start, end));
  editor.view.dispatch({ effects: recolour.of(Decoration.set(marks, true)) });
}

function cursorOf({ file, view }: Editor, offset = view.state.selection.main.head): Cursor {
  return { file, offset };
}

async function goToDefinition(editor: Editor, adviser: Adviser, offset?: number): Promise<void> {
  const place = (await adviser.ask("definitions", cursorOf(editor, offset)))?.[0];
  if (place) editor.goTo(place);
}

export async function findUses(editor: Editor, adviser: Adviser): Promise<void> {
  const places = (await adviser.ask("references", cursorOf(editor))) ?? [];
  if (places.length === 0) {
    tell("Put the cursor on an id first, such as a room's or a stat's.");
    return;
  }
  const rows = places.map((place) => {
    const [where, line] = editor.describe(place);
    const go = (): void => {
      shown.close();
      editor.goTo(place);
    };
    return element(
      "li",
      {},
      button(where, go, { class: "link" }),
      " ",
      element("code", {}, line.trim()),
    );
  });
  const shown = showDialog("Where it is used", element("ul", { class: "plain" }, ...rows));
}

export async function rename(editor: Editor, adviser: Adviser): Promise<void> {
  const cursor = cursorOf(editor);
  const place = await adviser.ask("renameable", cursor).catch(tell);
  if (!place) return;
  const old = editor.view.state.sliceDoc(place.start, place.end);
  askForText("Rename everywhere", "The new id", old, async (name) => {
    const edits = await adviser.ask("rename", [cursor, name]);
    if (edits) editor.apply(edits);
  });
}

export function help(editor: Editor, adviser: Adviser): Extension {
  const complete: CompletionSource = async (context) => {
    if (!context.explicit && !context.matchBefore(/[\p{L}_.{[]$/u)) return null;
    const found = await adviser.ask("completions", cursorOf(editor, context.pos));
    if (!found) return null;
    const options = found.items.map(({ label, insert, detail, about }, index) => ({
      label,
      detail,
      apply: insert,
      sortText: String(index).padStart(6, "0"),
      info: about === "" ? undefined : () => prose(about),
    }));
    return { from: found.place.start, to: found.place.end, options, validFor: /^[\p{L}\p{N}_]*$/u };
  };
  const hover = hoverTooltip(async (_, offset) => {
    const found = await adviser.ask("hover", cursorOf(editor, offset));
    if (!found) return null;
    const { start: pos, end } = found.place;
    return { pos, end, create: () => ({ dom: prose(found.markdown) }) };
  });
  const bind = (key: string, act: (editor: Editor, adviser: Adviser) => Promise<void>) => ({
    key,
    run: () => {
      void act(editor, adviser);
      return true;
    },
  });
  return [
    colours,
    hover,
    autocompletion({ override: [complete], icons: false }),
    keymap.of([
      { key: "Tab", run: acceptCompletion },
      bind("F12", goToDefinition),
      bind("Shift-F12", findUses),
      bind("F2", rename),
    ]),
    EditorView.domEventHandlers({
      mousedown: (event, view) => {
        const offset = event.ctrlKey || event.metaKey ? view.posAtCoords(event) : null;
        if (offset !== null) void goToDefinition(editor, adviser, offset);
        return offset !== null;
      },
    }),
  ];
}
