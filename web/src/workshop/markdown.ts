// Markdown as elements. Whatever is not known Markdown stays text, so nothing in it can be markup.

import { Lexer, type MarkedToken, type Token, type Tokens } from "marked";
import { element } from "../dom";

export interface Handlers {
  link?(address: string, label: Node[]): Node;
  code?(block: Tokens.Code): Node;
}

export function parse(markdown: string): MarkedToken[] {
  return new Lexer().lex(markdown) as MarkedToken[];
}

/** The name by which a link points at a heading. */
export function anchor(heading: string): string {
  return heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, "")
    .replaceAll(" ", "-");
}

export function codeBlock(text: string): HTMLElement {
  return element("pre", { tabindex: 0 }, element("code", {}, text));
}

export function render(tokens: Token[], handlers: Handlers = {}): Node[] {
  const inside = ({ tokens: inner }: { tokens: Token[] }): Node[] => render(inner, handlers);
  const row = (tag: "th" | "td", cells: Tokens.TableCell[]): Node =>
    element("tr", {}, ...cells.map((cell) => element(tag, {}, ...inside(cell))));
  return (tokens as MarkedToken[]).flatMap((token): Node | Node[] => {
    switch (token.type) {
      case "heading": {
        const tag = token.depth === 1 ? "h2" : "h3";
        return element(tag, { "data-anchor": anchor(token.text) }, ...inside(token));
      }
      case "paragraph":
        return element("p", {}, ...inside(token));
      case "strong":
      case "em":
      case "blockquote":
        return element(token.type, {}, ...inside(token));
      case "codespan":
        return element("code", {}, token.text);
      case "code":
        return handlers.code?.(token) ?? codeBlock(token.text);
      case "link":
        return handlers.link?.(token.href, inside(token)) ?? inside(token);
      case "list": {
        const items = token.items.map((item) => element("li", {}, ...inside(item)));
        return element(token.ordered ? "ol" : "ul", {}, ...items);
      }
      case "table": {
        const rows = token.rows.map((cells) => row("td", cells));
        return element("table", {}, row("th", token.header), ...rows);
      }
      case "text":
        return token.tokens ? render(token.tokens, handlers) : new Text(token.text);
      case "escape":
        return new Text(token.text);
      case "space":
      case "image":
      case "def":
        return [];
      default:
        return new Text(token.raw);
    }
  });
}

export function prose(markdown: string): HTMLElement {
  return element("div", { class: "prose" }, ...render(parse(markdown)));
}
