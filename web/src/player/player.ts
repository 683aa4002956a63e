import { element } from "../dom";
import type { Engine } from "../engine/client";
import type { Choice, Game, Turn } from "../engine/protocol";
import { Choices, keyName } from "./choices";
import { Clock } from "./clock";
import { CommandLine } from "./command-line";
import { Frame } from "./frame";
import { Menu } from "./menu";
import type { Shelf } from "./shelf";
import { Story, type Entry } from "./story";
import { Surroundings } from "./surroundings";
import { wordsOf, type Words } from "./words";

/** For so many milliseconds after a live scene ends, a key that was meant for it does nothing. */
const LATE_KEYS = 700;
/** A reply that takes this long is announced as being worked on. */
const SLOW_REPLY = 300;

/** Who gave a line: the player by typing or tapping, the player by a hotkey, or the timer. */
type Source = "command" | "key" | "timer";

interface Dice {
  seed: string;
  rolls: string[];
}

function randomSeed(): string {
  return String(crypto.getRandomValues(new Uint32Array(1))[0]);
}

/** Puts a game on the page: it passes lines to the engine, shows each turn, and keeps it saved. */
export class Player {
  private readonly words: Words;
  private readonly choices: Choices;
  private readonly story: Story;
  private readonly commandLine: CommandLine;
  private readonly surroundings: Surroundings;
  private readonly frame: Frame;
  private readonly clock = new Clock(() => this.enqueue("timer", (turn) => turn.live?.timer?.line));
  private readonly progress = element("p", { class: "progress", role: "status" });
  private readonly closer = new AbortController();
  private turn: Turn | null = null;
  private queue = Promise.resolve();
  private isSeeded = false;
  private hasWarned = false;
  private liveUntil = 0;

  constructor(
    private readonly root: HTMLElement,
    private readonly engine: Engine,
    private readonly game: Game,
    private readonly shelf: Shelf,
  ) {
    const words = (this.words = wordsOf(game));
    const play = (line: string, upload?: [string, string]): void =>
      this.enqueue("command", () => line, upload);
    this.choices = new Choices(words, (choice) => this.choose(choice));
    this.story = new Story(words, this.choices.root);
    this.commandLine = new CommandLine(words, engine, (line) => {
      if (this.clock.isPaused && line.trim() === "") this.setPaused(false);
      else play(line);
    });
    this.surroundings = new Surroundings(words, { play, name: (name) => this.typeName(name) });
    const menu = new Menu(game, engine, shelf, play);
    this.frame = new Frame(game, {
      play,
      togglePause: () => this.setPaused(!this.clock.isPaused),
      openMenu: () => {
        this.setPaused(true);
        menu.open();
      },
    });
    const { suggestions, form } = this.commandLine;
    const controls = [this.progress, suggestions, this.surroundings.root, form];
    root.replaceChildren(
      this.frame.top,
      element(
        // The workshop has a main part of its own.
        root.closest("main") ? "div" : "main",
        { class: "middle" },
        this.story.root,
        this.clock.countdown,
        element("div", { class: "controls" }, ...controls),
      ),
      this.frame.side,
      this.frame.mapDialog,
      menu.root,
    );
    this.listen();
  }

  /** With these dice from the opening, or else from the autosave if there is one. */
  async start(dice: Dice | null): Promise<void> {
    this.isSeeded = dice !== null;
    const resumed = dice ? null : this.shelf.resume();
    const start = { ...(dice ?? { seed: randomSeed(), rolls: [] }), save: resumed?.save ?? null };
    const turn = await this.engine.call("start", start);
    if (resumed?.isOwn && !turn.replaced) {
      const earlier = this.shelf.session.read<Entry[]>(this.shelf.key("log"), Array.isArray);
      for (const entry of earlier ?? []) this.story.add(entry);
      this.story.markRead();
    }
    this.show({ ...turn, waits: true, save: null }, "command", null);
    if (!this.shelf.local.set("tallow/probe", "")) this.warnOfStorage();
    this.shelf.local.remove("tallow/probe");
    this.story.settle(this.clock.isSet);
    this.root.dataset.ready = "true";
    this.mendFocus();
  }

  play(line: string): void {
    this.enqueue("command", () => line);
  }

  /** Scrolls to the end, once every line so far has been played. */
  showEnd(): void {
    this.enqueue("command", () => {
      this.story.settle(true);
      return undefined;
    });
  }

  /** Shows where the game stands in an edited pack, in place of what the last edit showed. */
  reloaded(turn: Turn): void {
    this.story.retract();
    this.show(turn, "command", null);
    this.story.markPassing();
  }

  /** Stops the clock, and leaves the keyboard alone. */
  close(): void {
    this.turn = null;
    this.clock.set(null, false);
    this.closer.abort();
  }

  private listen(): void {
    const { signal } = this.closer;
    document.addEventListener("keydown", (event) => this.press(event), { capture: true, signal });
    document.addEventListener(
      "visibilitychange",
      () => {
        if (document.hidden) this.setPaused(true);
      },
      { signal },
    );
    this.frame.mapDialog.addEventListener("toggle", () => this.setPaused(true));
    this.commandLine.input.addEventListener("pointerdown", () => {
      if (this.turn?.live?.wantsLine === false) this.setPaused(true);
    });
  }

  private setPaused(isPaused: boolean): void {
    if (isPaused) this.clock.pause();
    else this.clock.resume();
    this.frame.showClock(this.clock.isSet, this.clock.isPaused);
    if (this.clock.isSet && !isPaused) this.story.settle(true);
  }

  private press(event: KeyboardEvent): void {
    const { input } = this.commandLine;
    const [key, target] = [keyName(event), event.target as HTMLElement];
    const isElsewhere = target !== document.body && !this.root.contains(target);
    if (event.ctrlKey || event.metaKey || event.altKey || isElsewhere || target.closest("dialog"))
      return;
    const isTyping = target === input && input.value !== "";
    const isArrow = event.key.startsWith("Arrow");
    // A hotkey gives way to typing during a pause, and to Enter or Space on a focused button.
    const isTaken = this.clock.isPaused && target === input && !isArrow && key !== "space";
    const pressesTool = ["enter", "space"].includes(key) && target.matches("button:not(.pad *)");
    const isBound = this.turn?.choices.some((choice) => choice.key === key) ?? false;
    if (isBound && !isTyping && !isTaken && !pressesTool) {
      event.preventDefault();
      this.enqueue("key", (turn) => turn.choices.find((choice) => choice.key === key)?.line);
    } else if (performance.now() < this.liveUntil && (isArrow || event.repeat)) {
      event.preventDefault();
    } else if (key === "escape") {
      this.setPaused(true);
      input.focus();
    } else if (key === "pageup" || key === "pagedown") {
      event.preventDefault();
      this.story.pageDown(key === "pageup" ? -1 : 1);
    } else if (/^\S$/u.test(event.key)) {
      // Where letters are hotkeys, a stray one must not start a command.
      const isRunning = this.clock.isSet && !this.clock.isPaused;
      if (isRunning && this.turn?.live?.wantsLine === false && !isTyping) event.preventDefault();
      else input.focus();
    }
  }

  private choose({ line, key }: Choice): void {
    const isOffered = (turn: Turn): boolean => turn.choices.some((choice) => choice.line === line);
    const shown = this.turn;
    // A tap counts only for the turn that showed it, so a double tap cannot pick from the next menu.
    // In a live scene it counts for as long as its choice is on offer.
    this.enqueue(key === null ? "command" : "key", (turn) =>
      (turn.live ? isOffered(turn) : turn === shown) ? line : undefined,
    );
  }

  private typeName(name: string): boolean {
    const typed = this.commandLine.input.value.trim();
    if (typed !== "") this.commandLine.type(`${typed} ${name} `);
    return typed !== "";
  }

  /** Lines are played in order. Each is worked out when its time comes, from the turn before it. */
  private enqueue(
    source: Source,
    lineFor: (turn: Turn) => string | undefined,
    upload?: [string, string],
  ): void {
    const done = this.queue.then(async () => {
      const line = this.turn ? lineFor(this.turn) : undefined;
      if (line !== undefined) await this.send(line, source, upload);
      if (this.queue === done) this.root.dataset.ready = "true";
    });
    this.queue = done;
    this.root.dataset.ready = "false";
  }

  private async send(line: string, source: Source, upload?: [string, string]): Promise<void> {
    if (source === "key") this.clock.resume();
    const slow = setTimeout(() => (this.progress.textContent = this.words("thinking")), SLOW_REPLY);
    try {
      const saves = source === "command" ? this.shelf.all() : null;
      if (upload) saves?.set(...upload);
      const seed = this.isSeeded ? null : randomSeed();
      const request = { line, saves: saves && Object.fromEntries(saves), seed };
      this.show(await this.engine.call("play", request), source, line);
    } catch (error) {
      this.story.notice(`${this.words("broken")} (${String(error)})`);
      this.story.settle();
    } finally {
      clearTimeout(slow);
      this.progress.textContent = "";
    }
  }

  private show(turn: Turn, source: Source, line: string | null): void {
    const [{ story, clock }, wasLive] = [this, !!this.turn?.live];
    const hadFocus = this.root.contains(document.activeElement);
    this.turn = turn;
    if (source !== "timer") story.markRead();
    if (wasLive && !turn.live) {
      story.closeBoard();
      this.liveUntil = performance.now() + LATE_KEYS;
    }
    if (turn.clears) story.clear();
    const echo = source === "command" && !turn.clears ? line : null;
    story.add({ echo, blocks: [...turn.told, ...(turn.live ? [] : (turn.scene ?? []))] });
    if (turn.live && turn.scene) story.showBoard(turn.scene);
    if (turn.fault !== null) story.notice(turn.fault);
    this.keep(turn, source);

    const restart = this.game.verbs.restart;
    const again = (): void => this.enqueue("command", (now) => (now.isOver ? restart : undefined));
    if (turn.isOver && restart !== undefined)
      this.choices.show(turn, [this.words("play_again"), again]);
    else this.choices.show(turn);
    this.surroundings.show(turn);
    this.frame.show(turn);
    clock.set(turn.live?.timer ?? null, turn.restartsTimer && source !== "timer");
    const isHeld = clock.isPaused && !(source === "command" && turn.changed);
    if (turn.waits || document.hidden || isHeld) clock.pause();
    else clock.resume();
    this.frame.showClock(clock.isSet, clock.isPaused);
    story.settle(turn.live?.wantsLine === false && clock.isSet && !clock.isPaused);
    if (hadFocus) this.mendFocus();
  }

  /** Stores what the turn saved, and autosaves. */
  private keep({ stored, replaced, save, isOver }: Turn, source: Source): void {
    const { shelf } = this;
    const kept = Object.entries(stored).map(([name, text]) => shelf.store(name, text));
    const left = replaced ? shelf.leave() : null;
    if (left !== null) this.story.notice(this.words("game_kept", left));
    if (save !== null) kept.push(shelf.keep(save, isOver));
    if (save !== null && source === "command") {
      shelf.session.set(shelf.key("log"), JSON.stringify(this.story.recent));
    }
    // A failed autosave is told once, and a failed `save` every time.
    this.hasWarned &&= Object.keys(stored).length === 0;
    if (kept.includes(false)) this.warnOfStorage();
  }

  private warnOfStorage(): void {
    if (!this.hasWarned) this.story.notice(this.words("no_storage"));
    this.hasWarned = true;
  }

  /** Gives the focus a place if its button is gone. On a phone that must not raise the keyboard. */
  private mendFocus(): void {
    if (document.activeElement !== document.body) return;
    const isTouch = matchMedia("(pointer: coarse)").matches;
    const target = isTouch
      ? this.root.querySelector<HTMLElement>(".scroller")
      : this.commandLine.input;
    // A page that frames the game must not be scrolled to it.
    target?.focus({ preventScroll: true });
  }
}
