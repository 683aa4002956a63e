// What the workshop asks of its engine, and the replies. `src/page/workshop/` defines them.
// Offsets count UTF-16 units, as JavaScript's strings do.

import type { Calls, Game, Route, Turn } from "../engine/protocol";

export type TextFile = [name: string, text: string];

/** `file` counts the pack's files, in the order in which they were given. */
export interface Place {
  file: number;
  start: number;
  end: number;
}

export interface Cursor {
  file: number;
  offset: number;
}

export interface Edit {
  place: Place;
  text: string;
}

export interface Problem {
  severity: "error" | "warning";
  code: string;
  message: string;
  help: string;
  place: Place;
  /** The way to a dead end, or to a mistake that shows only in play. */
  route: Route | null;
  fixes: { title: string; edits: Edit[] }[];
}

export interface Completions {
  place: Place;
  items: { label: string; insert: string; sort: string; detail: string; about: string }[];
}

/** `null` is "not known", so far or within the limits. */
export interface Verdicts {
  isFinal: boolean;
  hasWin: boolean;
  winnable: boolean | null;
  walkthrough: Route | null;
  isShortest: boolean;
  odds: string | null;
  endings: { id: string; outcome: string; reachable: boolean | null; route: Route | null }[];
  deadEndFree: boolean | null;
  marks: Problem[];
  /** Why the rest is not proved. */
  limit: string | null;
}

export interface Drawing {
  svg: string;
  /** Each room, scene or ending: its left, top, width and height, and where it is written. */
  cards: { name: string; bounds: [number, number, number, number]; place: Place }[];
}

export interface WorkshopCalls extends Calls {
  /** Takes a project's files. The questions that follow are about them. */
  edit: [TextFile[], { title: string | null; problems: Problem[] }];
  completions: [Cursor, Completions | null];
  hover: [Cursor, { place: Place; markdown: string } | null];
  definitions: [Cursor, Place[]];
  references: [Cursor, Place[]];
  renameable: [Cursor, Place];
  rename: [[Cursor, string], Edit[]];
  highlights: [number, { start: number; end: number; sort: string }[]];
  drawing: [null, Drawing];
  /** The verdicts also come as news, while the search goes on. */
  solve: [null, Verdicts];
  /** Moves the game into the edited pack. */
  reload: [null, [Game, Turn]];
  publish: [{ runtime: Runtime; walkthrough: Route | null }, string];
  /** A file's bytes as text, read as the command line reads them. */
  decode: [[name: string, bytes: number[]], string];
}

/** The engine and the script of an exported game. */
export interface Runtime {
  engine: string;
  script: string;
}

export interface Starter {
  name: string;
  about: string;
  isTemplate: boolean;
  files: TextFile[];
}

/** What `tallow workshop` writes into the page. */
export interface Contents {
  runtime: Runtime;
  starters: Starter[];
  /** Stands in each starter for the IFID that a new game gets. */
  blankIfid: string;
  manual: Record<string, string>;
}
