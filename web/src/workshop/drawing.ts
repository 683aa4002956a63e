import { button, element } from "../dom";
import type { Drawing, Place } from "./protocol";

/** The author's map, with a button over each room, scene and ending. */
export function drawingOf({ svg, cards }: Drawing, goTo: (place: Place) => void): HTMLElement {
  // As a picture, nothing in it can run.
  const src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  const spots = cards.map(({ name, bounds, place }) => {
    const spot = button(false, () => goTo(place), { "aria-label": name, title: "Go to its text" });
    const [left, top, width, height] = bounds.map((length) => `${length}px`);
    Object.assign(spot.style, { left, top, width, height });
    return spot;
  });
  return element(
    "div",
    { class: "drawing" },
    element("img", { src, alt: "The game's map" }),
    ...spots,
  );
}
