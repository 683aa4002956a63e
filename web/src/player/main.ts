// The script of an exported game. It runs twice: in the page, and as the engine's worker.

import { element } from "../dom";
import { embedded } from "../embedded";
import { Engine } from "../engine/client";
import type { Bundle } from "../engine/protocol";
import { serve } from "../engine/worker";
import { Player } from "./player";
import { Shelf } from "./shelf";
import { Store } from "./store";

async function play(root: HTMLElement, script: string): Promise<void> {
  const engine = new Engine(script, embedded("engine"));
  const game = await engine.call("load", JSON.parse(embedded("pack")) as Bundle);
  // `game.html#seed=7&rolls=1,2` plays with those dice, and leaves the autosave alone.
  const asked = new URLSearchParams(location.hash.slice(1));
  const seed = asked.get("seed");
  const dice = seed === null ? null : { seed, rolls: asked.get("rolls")?.split(",") ?? [] };
  const shelf = new Shelf(game.identities, new Store("localStorage"), new Store("sessionStorage"));
  await new Player(root, engine, game, shelf).start(dice);
}

/** A phone's keyboard shrinks the visual viewport, and on some phones not the layout. */
function followViewport(root: HTMLElement, viewport: VisualViewport): void {
  const fit = (): void => {
    const isZoomed = viewport.scale > 1.01;
    root.style.height = isZoomed ? "" : `${viewport.height}px`;
    root.style.top = isZoomed ? "" : `${viewport.offsetTop}px`;
  };
  viewport.addEventListener("resize", fit);
  viewport.addEventListener("scroll", fit);
}

if (typeof document === "undefined") {
  serve();
} else {
  const root = document.getElementById("tallow") ?? document.body;
  if (visualViewport) followViewport(root, visualViewport);
  play(root, document.currentScript?.textContent ?? "").catch((error: unknown) => {
    const words = `${root.dataset.broken ?? ""} (${String(error)})`;
    root.replaceChildren(element("p", { class: "failure", role: "alert" }, words));
  });
}
