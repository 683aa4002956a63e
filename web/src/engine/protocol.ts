// What a page asks of the engine, and its replies. `src/page/` defines them.

export interface Run {
  text: string;
  emphasis?: boolean;
  /** A bar, so many percent full, that follows the text. */
  gauge?: number;
}

export interface Block {
  kind: "heading" | "prose" | "picture";
  runs: Run[];
}

/** A line to play, under the words that show it. */
export interface Command {
  label: string;
  line: string;
}

export interface Choice {
  text: Run[];
  line: string;
  number: number | null;
  /** `up`, `down`, `left`, `right`, `enter`, `space` or one character. */
  key: string | null;
}

/** Present in a scene that has hotkeys or a timer. */
export interface Live {
  timer: { seconds: number; line: string } | null;
  /** Whether it is mainly answered by typing. */
  wantsLine: boolean;
}

export interface Thing {
  name: string;
  commands: string[];
}

export type Cell = [column: number, row: number];

export interface RoomMap {
  rooms: { name: string; cell: Cell; notes: string[]; line: string | null }[];
  /** A way without `to` leads to a room not yet visited. */
  ways: { from: number; to: number | null; step: Cell; oneWay: boolean }[];
}

export interface Turn {
  told: Block[];
  /** The waiting scene's own text, if it is to be shown. */
  scene: Block[] | null;
  /** Whether the text starts a fresh screen. */
  clears: boolean;
  status: Run[];
  gauges: [label: string, percent: number][];
  choices: Choice[];
  live: Live | null;
  exits: Command[];
  inView: Thing[];
  carried: Thing[];
  map: RoomMap | null;
  changed: boolean;
  isOver: boolean;
  /** Whether the player went back, or to another game, and so needs a moment before a clock runs. */
  waits: boolean;
  /** Whether the timer's interval starts again, if the line was the player's. */
  restartsTimer: boolean;
  /** Whether `restart` or `restore` has replaced the game. */
  replaced: boolean;
  /** The game as a save, if it has changed. */
  save: string | null;
  /** The saves that the player asked for, by name. */
  stored: Record<string, string>;
  /** A mistake in the pack, with its place. */
  fault: string | null;
}

/** A way through a game from its opening, and the rolls that it needs. */
export interface Route {
  commands: string[];
  rolls: number[];
}

/** A pack as a page carries it. */
export interface Bundle {
  files: [name: string, text: string][];
  set?: string[];
  routes?: Route[];
}

export type Verb = "undo" | "hint" | "help" | "restart" | "save" | "restore";

export interface Game {
  title: string;
  /** What its saves are filed under: the present name first, then earlier ones. */
  identities: string[];
  /** The page's own words, by their keys in `messages.toml` without `page_`. */
  words: Record<string, string>;
  /** The pack's line for each verb that it has. `{}` stands for a save's name. */
  verbs: Partial<Record<Verb, string>>;
}

export interface Start {
  seed: string;
  rolls: string[];
  /** A game to take up again. If that cannot be done, the turn says why and `replaced` is set. */
  save: string | null;
}

export interface Calls {
  load: [Bundle, Game];
  start: [Start, Turn];
  /** `saves` is all that the page keeps, and `seed` is for a restart. */
  play: [{ line: string; saves: Record<string, string> | null; seed: string | null }, Turn];
  complete: [string, { kept: string; options: string[] }];
  transcript: [null, string];
  /** A file's name, made into a save's. */
  saveName: [string, string];
}

export type Reply<Value> = { ok: Value } | { error: string };

/** After a failure, the engine cannot be used again. */
export type FromWorker = { reply: string } | { news: string } | { failure: string };
