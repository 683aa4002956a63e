import type { Store } from "./store";

/** Older unfinished games are let go, as every game on a site shares a few megabytes. */
const AUTOSAVES_KEPT = 10;

interface Autosave {
  name: string;
  save: string;
  time: number;
  isOver: boolean;
}

/**
 * One game's saves. Each has a key of its own, so two tabs never write a part of the same value.
 *
 * A tab writes over an autosave only while that still holds what the tab last read or wrote there.
 * Otherwise another tab has played on from it, and this one takes a new name.
 */
export class Shelf {
  private own: Autosave | null = null;
  private readonly prefixes: string[];

  /** `session` is this tab's alone, so a reload finds this tab's game and not the latest. */
  constructor(
    identities: string[],
    readonly local: Store,
    readonly session: Store,
  ) {
    this.prefixes = identities.map((identity) => `tallow/${encodeURIComponent(identity)}/`);
  }

  /** The key of something that belongs to this game. */
  key(name: string): string {
    return `${this.prefixes[0] ?? ""}${name}`;
  }

  /** Each key in a folder with its name, those under the game's earlier identities first. */
  private entries(folder: string): [name: string, key: string][] {
    return this.prefixes.toReversed().flatMap((prefix) => {
      const names = this.local.keysAfter(prefix + folder).sort();
      return names.map((name): [string, string] => [name, prefix + folder + name]);
    });
  }

  private autosave(store: Store, key: string): Autosave | null {
    return store.read<Autosave>(key, (it) => typeof it.save === "string" && !!it.name);
  }

  /** The latest first. */
  private autosaves(): Autosave[] {
    const all = this.entries("auto/").flatMap(([, key]) => this.autosave(this.local, key) ?? []);
    return all.sort((one, other) => other.time - one.time);
  }

  /** The named saves, and then the other unfinished games. */
  all(): Map<string, string> {
    const saves = new Map(
      this.entries("save/").map(([name, key]) => [name, this.local.get(key) ?? ""]),
    );
    for (const { name, save, isOver } of this.autosaves()) {
      if (!isOver && name !== this.own?.name && !saves.has(name)) saves.set(name, save);
    }
    return saves;
  }

  /** Says whether it will outlast the page. */
  store(name: string, save: string): boolean {
    return this.local.set(this.key(`save/${name}`), save);
  }

  remove(name: string): void {
    const [named, automatic] = ["save/", "auto/"].map((folder) =>
      this.entries(folder).filter(([own]) => own === name),
    );
    for (const [, key] of (named?.length ? named : automatic) ?? []) this.local.remove(key);
  }

  /** Takes up this tab's own game; or else the latest, if that is unfinished. */
  resume(): { save: string; isOwn: boolean } | null {
    const own = this.autosave(this.session, this.key("tab"));
    this.own = own ?? this.autosaves()[0] ?? null;
    return this.own && (own || !this.own.isOver) ? { save: this.own.save, isOwn: !!own } : null;
  }

  /** The game is given up for another. Returns the name under which it is kept, if it is. */
  leave(): string | null {
    const left = this.own;
    if (left?.isOver !== false) return null;
    this.own = null;
    this.session.remove(this.key("tab"));
    return left.name;
  }

  /** Autosaves, and says whether that will outlast the page. */
  keep(save: string, isOver: boolean): boolean {
    const there = this.own && this.autosave(this.local, this.key(`auto/${this.own.name}`));
    const name = there && there.save === this.own?.save ? there.name : this.freshName();
    this.own = { name, save, time: Date.now(), isOver };
    const record = JSON.stringify(this.own);
    this.session.set(this.key("tab"), record);
    return this.local.set(this.key(`auto/${name}`), record);
  }

  private freshName(): string {
    const all = this.autosaves();
    for (const { name } of all.slice(AUTOSAVES_KEPT - 1))
      this.local.remove(this.key(`auto/${name}`));
    const numbers = all.map(({ name }) => Number(/\d+$/.exec(name)?.[0] ?? 0));
    return `autosave ${Math.max(0, ...numbers) + 1}`;
  }
}
