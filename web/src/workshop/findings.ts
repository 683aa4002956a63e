// Shows what is known of the game: its problems, and the solver's verdicts.

import { button, element } from "../dom";
import type { Route } from "../engine/protocol";
import type { Editor } from "./editor";
import { prose } from "./markdown";
import type { Problem, Verdicts } from "./protocol";

const PROBLEMS_LISTED = 50;

type PlayRoute = (route: Route) => void;

export function problemList(problems: Problem[], editor: Editor, play: PlayRoute): HTMLElement {
  const row = (problem: Problem): HTMLElement => {
    const { severity, message, help, place, route, fixes } = problem;
    const go = (): void => editor.goTo(place);
    const actions = element(
      "div",
      { class: "row" },
      button(editor.describe(place)[0], go, { class: "link" }),
      ...fixes.map(({ title, edits }) =>
        button(title.replaceAll("`", ""), () => editor.fix(problem, edits)),
      ),
      route !== null && button("Show me", () => play(route)),
    );
    const words = element(
      "div",
      { class: "words" },
      prose(`**${severity}:** ${message}`),
      prose(help),
    );
    words.addEventListener("click", () => {
      go();
      if (route) play(route);
    });
    return element("li", { class: severity }, words, actions);
  };
  const more = problems.length - PROBLEMS_LISTED;
  return element(
    "ul",
    { class: "plain problem-list" },
    ...problems.slice(0, PROBLEMS_LISTED).map(row),
    more > 0 && element("li", {}, `… and ${more} more`),
  );
}

function commands({ commands: { length } }: Route): string {
  return length === 1 ? "1 command" : `${length} commands`;
}

export function verdictList(verdicts: Verdicts, play: PlayRoute): HTMLElement {
  const { winnable, walkthrough, odds, endings, deadEndFree, marks, limit } = verdicts;
  const open = verdicts.isFinal ? "Not known" : "Working it out…";
  const list = element("dl");
  const add = (term: string, mood: boolean | null, ...parts: (Node | string | false)[]): void => {
    const mark = mood === null ? undefined : mood ? "good" : "bad";
    list.append(element("dt", {}, term), element("dd", { class: mark }, ...parts));
  };
  const route = (label: string, it: Route): HTMLElement =>
    button(label, () => play(it), { class: "link", title: "Play it" });

  if (!verdicts.hasWin) add("Can be won", null, "It has no winning ending yet");
  else if (walkthrough) {
    const proof = verdicts.isShortest ? ", and in no fewer" : "";
    add("Can be won", true, "Yes, in ", route(commands(walkthrough), walkthrough), proof);
  } else add("Can be won", winnable, winnable === false ? "No" : open);
  if (verdicts.hasWin && winnable !== false)
    add("Odds", null, odds ? `${odds} with best play` : open);
  if (endings.length > 0) {
    const each = endings.flatMap(({ id, outcome, reachable, route: way }, index) => [
      index > 0 && ", ",
      way ? route(id, way) : id,
      ` (${outcome}${reachable === false ? ", never reached" : reachable ? "" : ", not yet reached"})`,
    ]);
    add("Endings", endings.some((it) => it.reachable === false) ? false : null, ...each);
  }
  if (endings.length > 0 && (winnable !== false || !verdicts.hasWin)) {
    const ways = marks.flatMap((it) => (it.code === "dead-end" && it.route ? [it.route] : []));
    const each = ways.flatMap((way, index) => [
      index > 0 && ", ",
      route(way.commands.at(-1) ?? "the opening", way),
    ]);
    const words = deadEndFree === null ? open : deadEndFree ? "None" : "Some";
    add("Dead ends", deadEndFree, ...(ways.length > 0 ? ["After ", ...each] : [words]));
  }
  return element(
    "div",
    {},
    list,
    limit !== null && element("small", {}, `The rest is not proved: ${limit}.`),
  );
}
