import type { Game } from "../engine/protocol";

/** One of the page's own messages in the pack's words, with something in place of its blank. */
export type Words = (key: string, filling?: string) => string;

export function fill(pattern: string, filling: string): string {
  return pattern.replace("{}", () => filling);
}

export function wordsOf(game: Game): Words {
  return (key, filling = "") => fill(game.words[key] ?? key, filling);
}
