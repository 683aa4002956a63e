import type { Store } from "../player/store";
import type { TextFile } from "./protocol";

const PREFIX = "tallow-workshop/game/";
const LAST_OPENED = "tallow-workshop/last";

export interface Project {
  id: string;
  title: string;
  /** When it was last changed. */
  time: number;
  /** The pack's files and its transcripts, in path order. */
  files: TextFile[];
}

export function isPackFile(name: string): boolean {
  return /\.toml$/i.test(name);
}

/** In the order in which the command line reads a folder: by each part of the path in turn. */
export function inPathOrder(files: TextFile[]): TextFile[] {
  const key = ([name]: TextFile): string => name.replaceAll("/", "\0");
  return files.toSorted((one, other) => (key(one) < key(other) ? -1 : 1));
}

/** A version 4 UUID. `crypto.randomUUID` is missing on a site without HTTPS. */
export function uuid(): string {
  const digit = (mark: string): string => {
    const random = crypto.getRandomValues(new Uint8Array(1))[0] ?? 0;
    return (mark === "x" ? random % 16 : 8 + (random % 4)).toString(16).toUpperCase();
  };
  return "xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx".replace(/[xy]/g, digit);
}

function isSound({ id, title, files }: Partial<Project>): boolean {
  const isFile = (file: unknown): boolean =>
    Array.isArray(file) && typeof file[0] === "string" && typeof file[1] === "string";
  return typeof id === "string" && typeof title === "string" && !!files?.every(isFile);
}

/** The games that are kept in this browser. Each has a key of its own, so none replaces another. */
export class Projects {
  /** What this tab last read or wrote under each key. */
  private readonly known = new Map<string, string | null>();

  /** `session` is this tab's alone, so a reload comes back to this tab's game. */
  constructor(
    private readonly local: Store,
    private readonly session: Store,
  ) {}

  /** The latest first. */
  all(): Project[] {
    const read = (id: string): Project | [] => this.local.read<Project>(PREFIX + id, isSound) ?? [];
    return this.local
      .keysAfter(PREFIX)
      .flatMap(read)
      .sort((one, other) => other.time - one.time);
  }

  last(): Project | undefined {
    const all = this.all();
    return all.find(({ id }) => id === this.session.get(LAST_OPENED)) ?? all[0];
  }

  opened({ id }: Project): void {
    this.known.set(id, this.local.get(PREFIX + id));
    this.session.set(LAST_OPENED, id);
  }

  /** If another tab has changed the game meanwhile, this tab's work goes on as a copy. */
  keep(project: Project): "kept" | "copied" | "refused" {
    const isTaken = this.local.get(PREFIX + project.id) !== this.known.get(project.id);
    if (isTaken) project.id = uuid();
    const isKept = this.local.set(PREFIX + project.id, JSON.stringify(project));
    this.opened(project);
    if (!isKept) return "refused";
    return isTaken ? "copied" : "kept";
  }

  remove({ id }: Project): void {
    this.local.remove(PREFIX + id);
  }
}
