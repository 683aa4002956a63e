import { button, element, redraw } from "../dom";
import type { Block } from "../engine/protocol";
import { block } from "./text";
import type { Words } from "./words";

const ENTRIES_SHOWN = 500;
const ENTRIES_REMEMBERED = 30;

/** A line that the player gave, if any, and what came of it. */
export interface Entry {
  echo: string | null;
  blocks: Block[];
}

/** The text so far, and under it the board of a live scene and the choices. */
export class Story {
  readonly root: HTMLElement;
  readonly recent: Entry[] = [];
  private readonly scroller: HTMLElement;
  private readonly log: HTMLElement;
  private readonly board = element("div", { class: "board" });
  private boardBlocks: Block[] = [];
  private readonly more: HTMLElement;
  /** The start of what the player has yet to read. It is kept in view until they scroll. */
  private unread: HTMLElement | null = null;
  private passing: Element | null = null;

  constructor(words: Words, choices: HTMLElement) {
    this.log = element("div", { class: "log", role: "log", "aria-label": words("story") });
    const column = element("div", { class: "column" }, this.log, this.board, choices);
    const attributes = {
      class: "scroller",
      tabindex: 0,
      role: "group",
      "aria-label": words("story"),
    };
    this.scroller = element("div", attributes, column);
    this.more = button(words("more"), () => this.pageDown(1), { class: "more", hidden: true });
    this.root = element("div", { class: "story" }, this.scroller, this.more);
    this.scroller.addEventListener("scroll", () => this.offerMore());
    for (const kind of ["wheel", "touchmove", "keydown", "pointerdown"]) {
      this.scroller.addEventListener(kind, () => (this.unread = null), { passive: true });
    }
    new ResizeObserver(() => this.settle()).observe(this.scroller);
  }

  /** Nothing that is on the screen now counts as unread. */
  markRead(): void {
    this.unread = null;
  }

  add({ echo, blocks }: Entry): void {
    if (echo === null && blocks.length === 0) return;
    // A screen reader has already spoken the command as it was typed.
    const typed = echo !== null && element("p", { class: "echo", "aria-hidden": "true" }, echo);
    this.append(element("div", { class: "entry" }, typed, ...blocks.map(block)));
    this.recent.push({ echo, blocks });
    this.recent.splice(0, this.recent.length - ENTRIES_REMEMBERED);
  }

  /** Marks the latest entry as temporary: `retract` removes it if nothing has been added since. */
  markPassing(): void {
    this.passing = this.log.lastElementChild;
  }

  retract(): void {
    if (this.passing === null || this.passing !== this.log.lastElementChild) return;
    this.passing.remove();
    this.recent.pop();
  }

  /** Something that the page has to say, which is no part of the game. */
  notice(text: string): void {
    this.append(element("p", { class: "notice" }, text));
  }

  private append(entry: HTMLElement): void {
    this.log.append(entry);
    this.unread ??= entry;
    if (this.log.childElementCount > ENTRIES_SHOWN) this.log.firstElementChild?.remove();
  }

  clear(): void {
    this.log.replaceChildren();
    this.recent.length = 0;
    this.unread = null;
    this.showBoard([]);
  }

  /** Redraws a live scene in place. It is outside the log, so no screen reader reads each tick. */
  showBoard(blocks: Block[]): void {
    this.boardBlocks = blocks;
    redraw(this.board, blocks, () => blocks.map(block));
  }

  /** Leaves the board in the log as it last stood. */
  closeBoard(): void {
    this.add({ echo: null, blocks: this.boardBlocks });
    this.showBoard([]);
    this.markRead();
  }

  /** Scrolls as far as the start of the unread text, or with `showsBoard` to the very end. */
  settle(showsBoard = false): void {
    if (showsBoard) this.markRead();
    const start = this.unread ? this.unread.offsetTop - 8 : Infinity;
    this.scroller.scrollTop = Math.min(start, this.scroller.scrollHeight);
    this.offerMore();
  }

  pageDown(pages: number): void {
    this.markRead();
    this.scroller.scrollBy({ top: 0.85 * pages * this.scroller.clientHeight });
  }

  private offerMore(): void {
    const { scrollHeight, scrollTop, clientHeight } = this.scroller;
    this.more.hidden = scrollHeight - scrollTop - clientHeight < 24;
  }
}
