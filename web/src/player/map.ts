import { button, element } from "../dom";
import type { Cell, RoomMap } from "../engine/protocol";
import type { Words } from "./words";

const SVG = "http://www.w3.org/2000/svg";
/** How far a room's box reaches from its centre, and how far a stub does, in cells. */
const BOX: Cell = [0.39, 0.32];
const STUB: Cell = [0.52, 0.5];

function line(from: Cell, to: Cell, kind: string): SVGElement {
  const made = document.createElementNS(SVG, "path");
  made.setAttribute("d", `M${from.join(" ")}L${to.join(" ")}`);
  made.setAttribute("class", kind);
  return made;
}

/** The point so far from a cell's centre, in a direction. */
function beside([column, row]: Cell, [across, down]: Cell, [wide, high]: Cell): Cell {
  return [column + 0.5 + across * wide, row + 0.5 + down * high];
}

function drawWays({ rooms, ways }: RoomMap, size: Cell): SVGElement {
  const picture = document.createElementNS(SVG, "svg");
  picture.setAttribute("viewBox", `0 0 ${size.join(" ")}`);
  picture.setAttribute("preserveAspectRatio", "none");
  picture.setAttribute("aria-hidden", "true");
  for (const { from, to, step, oneWay } of ways) {
    const [start, end] = [rooms[from]?.cell, rooms[to ?? -1]?.cell];
    if (!start) continue;
    const far = end ? beside(end, [-step[0], -step[1]], BOX) : beside(start, step, STUB);
    picture.append(line(beside(start, step, BOX), far, end ? "way" : "way unexplored"));
    if (oneWay) {
      const [across, down] = [0.06 * step[0], 0.08 * step[1]];
      for (const side of [-1, 1]) {
        const barb: Cell = [far[0] - across + 0.5 * side * down, far[1] - down - side * across];
        picture.append(line(barb, far, "way"));
      }
    }
  }
  return picture;
}

/** The visited rooms around the player, whose own is the first. A room's button walks there. */
export function drawMap(map: RoomMap, words: Words, play: (line: string) => void): HTMLElement {
  const extent = (axis: 0 | 1): number => 1 + Math.max(...map.rooms.map(({ cell }) => cell[axis]));
  const size: Cell = [extent(0), extent(1)];
  const sheet = element("div", { class: "map", dir: "ltr" }, drawWays(map, size));
  sheet.style.setProperty("--columns", String(size[0]));
  sheet.style.setProperty("--rows", String(size[1]));
  for (const [index, { name, cell, notes, line: walk }] of map.rooms.entries()) {
    const label = [name, ...notes.map((note) => element("small", {}, note))];
    if (index === 0) label.push(element("span", { class: "unseen" }, words("here")));
    const attributes = { class: index === 0 ? "room here" : "room", dir: "auto" };
    const room =
      walk === null
        ? element("div", attributes, ...label)
        : button(label, () => play(walk), attributes);
    room.style.gridArea = `${cell[1] + 1} / ${cell[0] + 1}`;
    sheet.append(room);
  }
  return sheet;
}
